import { realpathSync, symlinkSync } from 'node:fs';
import { afterEach, expect, it, vi } from 'vitest';
import { projectOf } from '../../../main/workspace/files/project';
import { folderWith } from '../../support/effect-files';

afterEach(() => vi.unstubAllEnvs());

function homeWith(files: Record<string, string>) {
  const at = folderWith(files);
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, at('.'));
  return at;
}

it.each(['.git/HEAD', '.git', 'package.json'])('is the nearest folder with %s', async (mark) => {
  const at = homeWith({ 'all/package.json': '', [`all/game/${mark}`]: '', 'all/game/fx/a.vfx': '' });
  const project = await projectOf(at('all/game/fx/a.vfx'));
  expect(project.folder).toBe(realpathSync.native(at('all/game')));
  expect(await project.holds(at('all/game/art/new.png'))).toBe(true);
  expect(await project.holds(at('all/game-2/x.png'))).toBe(false);
});

it("is the effect's folder where only the home folder has a mark", async () => {
  const at = homeWith({ '.git/HEAD': '', 'Downloads/fx/a.vfx': '' });
  expect((await projectOf(at('Downloads/fx/a.vfx'))).folder).toBe(realpathSync.native(at('Downloads/fx')));
});

it('holds only what lies beside an effect in the home folder', async () => {
  const at = homeWith({ 'a.vfx': '', 'a.png': '', 'Pictures/x.png': '' });
  const project = await projectOf(at('a.vfx'));
  expect([await project.holds(at('a.png')), await project.holds(at('Pictures/x.png'))]).toEqual([true, false]);
});

it('goes by where a link leads', async () => {
  const at = homeWith({ 'fx/a.vfx': '', 'fx/own.png': '', 'Pictures/x.png': '' });
  symlinkSync(at('Pictures'), at('fx/art'), 'junction');
  symlinkSync(at('fx'), at('shortcut'), 'junction');
  const project = await projectOf(at('shortcut/a.vfx'));
  expect([await project.holds(at('fx/own.png')), await project.holds(at('fx/art/x.png'))]).toEqual([true, false]);
});
