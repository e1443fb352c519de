import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { portablePath } from '../../../main/workspace/files/portable-path';
import { Workspace } from '../../../main/workspace/workspace';
import { parseEffect } from '../../../modules/format/read';
import { referencedFiles } from '../../../modules/format/references';
import { effectText, folderWith, whitePng } from '../../support/effect-files';
import { triangleGltf } from '../../support/models';

describe('an opened bundle', () => {
  const model = triangleGltf({ images: [{ uri: 'maps/skin.png' }] }, 'data.bin');
  const held = {
    'effect.vfx': JSON.stringify({ format: 'kunai-vfx', version: 1, meshes: [{ model: 'x/man.gltf' }] }),
    'x/man.gltf': model.text,
    'x/data.bin': model.buffer,
    'x/maps/skin.png': whitePng,
    'x/run.sh': 'unused',
  };
  const bundle = zipSync(Object.fromEntries(Object.entries(held).map(([name, bytes]) => [name, Buffer.from(bytes)])));

  it('is saved with the parts of its models, and replaces no file', async () => {
    const at = folderWith({ 'a.vfxb': bundle, 'work/man/data.bin': 'mine' });
    const { calls, files } = new Workspace(at('a.vfxb'), at('profile'), at('assets'));
    const assets = referencedFiles(parseEffect((await calls.launchFile())!.text, 'a'));
    expect(readdirSync(dirname(assets[0]))).toEqual(['data.bin', 'man.gltf', 'maps']);

    const copies = await calls.placeAssets({ path: files.allowSaving(at('work/a.vfx')), assets, copies: [] });
    expect(Object.values(copies)).toEqual([at('work/man-2/man.gltf')]);
    const read = (name: string) => readFileSync(at(`work/${name}`));
    expect(['man-2/data.bin', 'man-2/maps/skin.png', 'man/data.bin'].map(read)).toEqual([
      model.buffer,
      whitePng,
      Buffer.from('mine'),
    ]);
  });

  it('leaves its files only while its editor runs or an autosave needs them', async () => {
    const at = folderWith({ 'a.vfxb': bundle, 'profile/autosave/none': '' });
    const startEditor = async () => {
      const workspace = new Workspace(at('a.vfxb'), at('profile'), at('assets'));
      await workspace.dropped.cleared;
      return workspace;
    };
    const folders = () => readdirSync(at('profile/dropped'));
    await (await startEditor()).calls.launchFile();
    const [running] = folders();
    await startEditor();
    expect(folders()).toEqual([running]);

    const ended = running.replace(`-${process.pid}-`, `-${spawnSync(process.execPath, ['-e', '']).pid}-`);
    renameSync(at(`profile/dropped/${running}`), at(`profile/dropped/${ended}`));
    writeFileSync(at('profile/autosave/a.json'), JSON.stringify({ text: `dropped/${ended}/x/man.gltf` }));
    await startEditor();
    expect(folders()).toEqual([ended]);
    rmSync(at('profile/autosave/a.json'));
    await startEditor();
    expect(folders()).toEqual([]);
  });

  it('is a recent file, and cannot be saved over', async () => {
    const at = folderWith({ 'a.vfxb': bundle });
    const { calls } = new Workspace(at('a.vfxb'), at('profile'), at('assets'));
    const opened = await calls.launchFile();
    expect(await calls.reopen((await calls.recentFiles())[0])).toEqual(opened);
    await expect(calls.save({ path: at('a.vfxb'), text: '' })).rejects.toThrow('not opened or chosen');
  });
});

describe("the editor's export", () => {
  function start() {
    const at = folderWith({ 'used.png': whitePng, 'private.png': whitePng });
    const { calls, files, exports } = new Workspace(undefined, at('profile'), at('assets'));
    return { at, calls, exports, text: effectText('A', files.allowAsset(at('used.png'))) };
  }

  it('writes only where the user chose, and reads only what the page may', async () => {
    const { at, calls, exports, text } = start();
    const path = exports.allow('bundle', at('a.vfxb'));
    await expect(calls.writeExport({ target: 'bundle', path: at('b.vfxb'), text })).rejects.toThrow('not chosen');
    await expect(calls.writeExport({ target: 'unity', path, text })).rejects.toThrow('not chosen');
    const prying = effectText('A', at('private.png'));
    await expect(calls.writeExport({ target: 'bundle', path, text: prying })).rejects.toThrow('it was not chosen');
    expect(existsSync(path)).toBe(false);
  });

  it.each(['fx/a.vfx', undefined])('asks about a file outside the project of %s', async (saved) => {
    const { at, calls, exports, text } = start();
    const request = {
      target: 'bundle',
      path: exports.allow('bundle', at('a.vfxb')),
      text,
      effectPath: saved && at(saved),
    } as const;
    expect(await calls.writeExport(request)).toMatchObject({ outside: [{ path: at('used.png'), owner: 'System 0' }] });
    expect(existsSync(request.path)).toBe(false);
    expect(await calls.writeExport({ ...request, allowed: [at('used.png')] })).toMatchObject({
      taken: [portablePath(at('used.png'))],
    });
  });

  it('replaces the chosen file, and others only when told', async () => {
    const { at, calls, exports, text } = start();
    const write = (replace?: boolean) =>
      calls.writeExport({
        target: 'unity',
        path: exports.allow('unity', at('a.prefab')),
        text,
        replace,
        effectPath: at('a.vfx'),
      });
    writeFileSync(at('a.prefab'), 'old');
    expect(await write()).toHaveProperty('summary');
    expect(readFileSync(at('a.prefab'), 'utf8')).toContain('ParticleSystem');
    writeFileSync(at('a-files/used.png'), 'repainted');
    expect(await write()).toEqual({ wouldReplace: ['used.png'] });
    expect(readFileSync(at('a-files/used.png'), 'utf8')).toBe('repainted');
    await write(true);
    expect(readFileSync(at('a-files/used.png'))).toEqual(whitePng);
  });
});
