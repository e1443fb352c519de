import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { declarationOf } from '../../../main/vite/declaration';
import { gather } from '../../../main/vite/gather';
import { readEffect } from '../../../main/workspace/files/read-effect';
import { Workspace } from '../../../main/workspace/workspace';
import { readBundle } from '../../../modules/format/bundle/read-bundle';
import { allSystems } from '../../../modules/format/effect';
import { parseEffect } from '../../../modules/format/read';
import { referencedFiles } from '../../../modules/format/references';
import { nest, textOf } from '../../modules/nesting/library';
import { effectText, folderWith, whitePng } from '../../support/effect-files';

const nesting = (...files: string[]) => textOf({ systems: files.map((file) => nest('Hit', file)) });

const game = (more: Record<string, string | Uint8Array> = {}) =>
  folderWith({
    'game/package.json': '{}',
    'game/fx/spell.vfx': nesting('parts/hit.vfx'),
    'game/fx/parts/hit.vfx': effectText('Hit', '../../art/dot.png'),
    'game/art/dot.png': whitePng,
    'elsewhere/secret.png': whitePng,
    'elsewhere/other.vfx': effectText('Other'),
    ...more,
  });

async function editorOn(at: ReturnType<typeof game>, file: string) {
  const workspace = new Workspace(at(file), at('profile'), at('assets'));
  await workspace.calls.launchFile();
  return workspace;
}

describe('the page', () => {
  it('reads a nested effect and then its textures, opens it, and reads no other effect', async () => {
    const at = game({
      'game/fx/spell.vfx': nesting('parts/hit.vfx', '../../elsewhere/other.vfx'),
      'game/fx/b.vfx': nesting(),
    });
    const { calls } = await editorOn(at, 'game/fx/spell.vfx');
    await expect(calls.readAsset(at('game/art/dot.png'))).rejects.toThrow('was not chosen');
    await calls.readAsset(at('game/fx/parts/hit.vfx'));
    expect(await calls.readAsset(at('game/art/dot.png'))).toEqual(new Uint8Array(whitePng));
    await expect(calls.readAsset(at('game/fx/b.vfx'))).rejects.toThrow('was not chosen');
    await expect(calls.reopen(at('game/fx/b.vfx'))).rejects.toThrow('was not opened');
    expect(await calls.reopen(at('game/fx/parts/hit.vfx'))).toMatchObject({ path: at('game/fx/parts/hit.vfx') });
    await expect(calls.reopen(at('elsewhere/other.vfx'))).rejects.toThrow("outside this effect's project");
  });

  it('gains no file by saving a reference into a nested effect, now or in a later run', async () => {
    const at = game();
    const [hit, secret] = [at('game/fx/parts/hit.vfx'), at('elsewhere/secret.png')];
    const first = await editorOn(at, 'game/fx/spell.vfx');
    await first.calls.reopen(hit);
    await first.calls.save({ path: hit, text: effectText('Hit', secret) });
    for (const { calls } of [first, await editorOn(at, 'game/fx/spell.vfx')]) {
      await calls.readAsset(hit);
      await expect(calls.readAsset(secret)).rejects.toThrow('was not chosen');
    }
  });

  it('follows no link from a nested name to another kind of file (POSIX)', async () => {
    const at = game({ 'game/fx/spell.vfx': nesting('link.vfx'), 'elsewhere/notes.txt': 'private' });
    symlinkSync(at('elsewhere/notes.txt'), at('game/fx/link.vfx'));
    await expect(readEffect(at('game/fx/spell.vfx'))).rejects.toThrow('it links to a file that is not an effect');
  });

  it('opens a bundle that was zipped by hand with its nested effects, unless they name a file outside it', async () => {
    const zip = (texture: string) =>
      zipSync({
        'effect.vfx': Buffer.from(nesting('x/hit.vfx')),
        'x/hit.vfx': Buffer.from(effectText('Hit', texture)),
        'x/dot.png': whitePng,
      });
    const at = folderWith({ 'good.vfxb': zip('dot.png'), 'bad.vfxb': zip('../../../secret.png') });
    const { files } = new Workspace(undefined, at('profile'), at('assets'));
    const [texture] = referencedFiles(parseEffect((await files.open(at('good.vfxb'))).text, 'a'));
    expect(readFileSync(texture)).toEqual(whitePng);
    await expect(files.open(at('bad.vfxb'))).rejects.toThrow('which is outside it');
  });
});

describe('Save As into another project', () => {
  it('copies nested effects with their files, each once, and never onto the effect itself', async () => {
    const at = game({
      'game/fx/spell.vfx': nesting('mid.vfx', 'parts/hit.vfx'),
      'game/fx/mid.vfx': nesting('parts/hit.vfx'),
      'new/package.json': '{}',
    });
    const { calls, files } = await editorOn(at, 'game/fx/spell.vfx');
    const path = files.allowSaving(at('new/hit.vfx'));
    const nested = [at('game/fx/mid.vfx'), at('game/fx/parts/hit.vfx')];
    const { assets, own } = await calls.assetsOutside({
      path,
      from: at('game/fx/spell.vfx'),
      text: nesting(...nested),
    });
    expect(own.toSorted()).toEqual([at('game/art/dot.png'), ...nested]);
    const moved = await calls.placeAssets({ path, assets: nested, copies: assets });
    expect(Object.values(moved)).toEqual([at('new/mid.vfx'), at('new/hit-2.vfx')]);
    expect(readdirSync(at('new'))).toEqual(['dot.png', 'hit-2.vfx', 'mid.vfx', 'package.json']);
    expect(referencedFiles(await readEffect(at('new/mid.vfx')))).toEqual(['dot.png']);
  });
});

describe('an export', () => {
  it('holds the nested systems and textures, and asks before it takes an effect from outside the project', async () => {
    const at = game({ 'game/fx/spell.vfx': nesting('parts/hit.vfx', '../../elsewhere/other.vfx') });
    const { calls, exports } = await editorOn(at, 'game/fx/spell.vfx');
    const request = {
      target: 'bundle' as const,
      path: exports.allow('bundle', at('out.vfxb')),
      effectPath: at('game/fx/spell.vfx'),
      text: nesting(at('game/fx/parts/hit.vfx'), at('elsewhere/other.vfx')),
    };
    expect(await calls.writeExport(request)).toMatchObject({
      outside: [{ path: at('elsewhere/other.vfx'), owner: 'Hit' }],
    });
    expect(existsSync(at('out.vfxb'))).toBe(false);
    await calls.writeExport({ ...request, allowed: [at('elsewhere/other.vfx')] });
    const { effect, files } = readBundle(readFileSync(at('out.vfxb')), 'out');
    expect([...files.keys()]).toEqual(['effect.vfx', 'files/dot.png']);
    expect(allSystems(effect).map(({ system }) => system.name)).toContain('Hit/System 0');
  });
});

describe('the Vite plugin', () => {
  it('takes, watches and types what is nested', async () => {
    const at = game();
    const watched: string[] = [];
    const { effect, files } = await gather(at('game/fx/spell.vfx'), [], (path) => watched.push(path));
    expect(watched).toEqual(['game/fx/spell.vfx', 'game/fx/parts/hit.vfx', 'game/art/dot.png'].map((name) => at(name)));
    expect(files.map(({ path }) => path)).toEqual(['../art/dot.png']);
    expect(declarationOf(effect)).toContain('"Hit" | "Hit/System 0"');
  });

  it('watches a missing nested file, and refuses one from outside the project', async () => {
    const at = game({ 'game/a.vfx': nesting('gone.vfx'), 'game/b.vfx': nesting('../elsewhere/other.vfx') });
    const watched: string[] = [];
    await expect(gather(at('game/a.vfx'), [], (path) => watched.push(path))).rejects.toThrow(
      /a\.vfx: Hit: .*gone\.vfx/,
    );
    expect(watched).toContain(at('game/gone.vfx'));
    await expect(gather(at('game/b.vfx'), [], () => {})).rejects.toThrow('other.vfx (Hit: nested.file)');
    await gather(at('game/b.vfx'), [at('elsewhere')], () => {});
  });
});
