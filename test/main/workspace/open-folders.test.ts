import { mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ThumbnailCache } from '../../../main/workspace/profile/thumbnail-cache';
import { Workspace } from '../../../main/workspace/workspace';
import { folderLimits } from '../../../modules/protocol/folder-api';
import { effectText, folderWith, whitePng } from '../../support/effect-files';

const nesting = (file: string) => JSON.stringify({ format: 'kunai-vfx', version: 1, systems: [{ nested: { file } }] });

async function start(more: Record<string, string | Uint8Array> = {}) {
  const at = folderWith({
    'fx/a.vfx': effectText('A', 'art/dot.png'),
    'fx/outer.vfx': nesting('a.vfx'),
    'fx/art/dot.png': whitePng,
    'private.png': whitePng,
    'private.vfx': effectText('Private'),
    ...more,
  });
  const workspace = new Workspace(at('fx'), at('profile'), at('assets'));
  const { calls } = workspace;
  const folder = (await calls.launchFolder())!;
  const names = async () => (await calls.listFolder({ folder }))!.files.map(({ name }) => name);
  return { at, workspace, calls, folder, names };
}

describe('an open folder', () => {
  it('lists effects, images and models, and passes over the rest', async () => {
    const { at, calls, folder, names } = await start({
      'fx/LOUD.PNG': '',
      'fx/art/rock.glb': '',
      'fx/src/main.ts': '',
      'fx/.git/x.vfx': '',
      'fx/deep/node_modules/x/y.vfx': '',
      'fx/deep/notes.txt': '',
    });
    mkdirSync(at('fx/empty'));
    expect(await names()).toEqual(['LOUD.PNG', 'a.vfx', 'art/dot.png', 'art/rock.glb', 'outer.vfx']);
    expect((await calls.listFolder({ folder }))!.folders).toEqual(['art', 'empty']);
    expect(await calls.launchFile()).toBeNull();
  });

  it('is listed again only when it has changed', async () => {
    const { at, calls, folder } = await start();
    const { version: known } = (await calls.listFolder({ folder }))!;
    writeFileSync(at('fx/notes.txt'), '');
    expect(await calls.listFolder({ folder, known })).toBeNull();
    writeFileSync(at('fx/art/dot.png'), 'other');
    expect(await calls.listFolder({ folder, known })).not.toBeNull();
    rmSync(at('fx'), { recursive: true });
    await expect(calls.listFolder({ folder, known })).rejects.toThrow('there is no such file or folder');
  });

  it('lets the page open what is in it and nothing beyond, by a path or a link (POSIX)', async () => {
    const { at, calls, names } = await start();
    symlinkSync(at('private.png'), at('fx/link.png'));
    symlinkSync(at(), at('fx/up'));
    expect(await names()).toEqual(['a.vfx', 'art/dot.png', 'outer.vfx']);
    expect(await calls.reopen(at('fx/a.vfx'))).toMatchObject({ path: at('fx/a.vfx') });
    for (const name of ['fx/link.png', 'fx/up/private.png', 'private.png']) {
      await expect(calls.readAsset(at(name))).rejects.toThrow('it was not chosen');
      await expect(calls.thumbnail(at(name))).rejects.toThrow('it was not chosen');
    }
    for (const name of ['private.vfx', 'fx/art/dot.png'])
      await expect(calls.reopen(at(name))).rejects.toThrow('not opened');
    await expect(calls.reopenFolder(at())).rejects.toThrow('it was not opened');
    await expect(calls.listFolder({ folder: at() })).rejects.toThrow('it was not opened');
    await expect(calls.moveInFolder({ folder: at(), from: 'private.png', to: 'fx/p.png', named: [] })).rejects.toThrow(
      'it was not opened',
    );
  });

  it('is a recent folder of the next run', async () => {
    const { at } = await start();
    const { calls } = new Workspace(undefined, at('profile'), at('assets'));
    expect(await calls.reopenFolder((await calls.recentFolders())[0])).toBe(at('fx'));
  });

  it.each([
    ['files', 2, 'more than the limit of 2 effects, images and models'],
    ['entries', 3, 'more than the limit of 3 files'],
    ['depth', 0, 'deeper than the limit of 0'],
  ])('is refused past its limit of %s', async (name, limit, cause) => {
    const usual = { ...folderLimits };
    onTestFinished(() => void Object.assign(folderLimits, usual));
    Object.assign(folderLimits, { [name]: limit });
    await expect(start()).rejects.toThrow(cause);
  });

  it('exports only to where the user chose, takes an outside file once that is agreed, and hides the export', async () => {
    const { at, workspace, calls, folder, names } = await start({ 'fx/prying.vfx': effectText('P', '../private.png') });
    await expect(calls.planFolderExport({ folder, allowed: [] })).rejects.toThrow('No folder was chosen');
    await workspace.choices.accept('exportFolder', at('fx/out'));
    const { outside } = await calls.planFolderExport({ folder, allowed: [at()] });
    expect(outside.map(({ path }) => path)).toEqual([at('private.png')]);
    const { effects } = await calls.planFolderExport({ folder, allowed: [at('private.png')] });
    expect([effects.filter(({ error }) => error), await calls.writeFolderExport(false)]).toEqual([[], []]);
    expect(readdirSync(at('fx/out'))).toContain('prying.vfx');
    expect(await names()).toEqual(['a.vfx', 'art/dot.png', 'outer.vfx', 'prying.vfx']);
  });
});

describe('the thumbnails in the profile', () => {
  it('outlast a rename and a restart, but not a change to a texture of a nested effect', async () => {
    const { at, calls, folder, names } = await start();
    const { key } = await calls.thumbnail(at('fx/outer.vfx'));
    await calls.keepThumbnail({ key, picture: btoa('picture') });
    await calls.moveInFolder({ folder, from: 'art', to: 'images', named: [] });
    renameSync(at('fx/outer.vfx'), at('fx/renamed.vfx'));
    await names();
    const next = new Workspace(at('fx'), at('profile'), at('assets')).calls;
    await next.launchFolder();
    expect(await next.thumbnail(at('fx/renamed.vfx'))).toEqual({ key, picture: btoa('picture') });
    writeFileSync(at('fx/images/dot.png'), 'repainted');
    expect((await next.thumbnail(at('fx/renamed.vfx'))).picture).toBeUndefined();
  });

  it('have a key for an effect that nests itself, and name the fault of a damaged one', async () => {
    const { at, calls } = await start({ 'fx/loop.vfx': nesting('loop.vfx'), 'fx/cut.vfx': '{' });
    expect((await calls.thumbnail(at('fx/loop.vfx'))).key).toHaveLength(64);
    await expect(calls.thumbnail(at('fx/cut.vfx'))).rejects.toThrow('cut.vfx:1:');
  });

  it('drop those that were used longest ago, past their limit', async () => {
    const { at, workspace } = await start({ 'cache/old.webp': '', 'cache/newer.webp': '' });
    utimesSync(at('cache/old.webp'), 1, 1);
    await new ThumbnailCache(at('cache'), workspace.files, 2).keep('newest', '');
    expect(readdirSync(at('cache')).sort()).toEqual(['newer.webp', 'newest.webp']);
  });
});
