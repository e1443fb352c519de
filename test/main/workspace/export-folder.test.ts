import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Scene } from '@babylonjs/core/scene.js';
import { expect, it, onTestFinished } from 'vitest';
import { type FolderExportRequest, planFolderExport } from '../../../main/workspace/export/export-folder';
import { WouldOverwrite } from '../../../main/workspace/files/write-outputs';
import { loadEffect } from '../../../modules';
import { folderWith, whitePng } from '../../support/effect-files';
import { triangleGltf } from '../../support/models';
import { pngOf } from '../../support/pictures';

const redPng = pngOf(2, 2, () => [255, 0, 0, 255]);
const model = triangleGltf({}, 'data.bin');
const textOf = (systems: object[]) =>
  JSON.stringify({ format: 'kunai-vfx', version: 1, systems: systems.map((system) => ({ emission: {}, ...system })) });
const shaped = (mesh: string) => textOf([{ shape: { shapeType: 'mesh', mesh } }]);
const effectText = (name: string, ...textures: string[]) =>
  textOf(textures.map((texture) => ({ name, material: { texture } })));

function library(more: Record<string, string | Uint8Array> = {}) {
  const at = folderWith({
    'fx/fire.vfx': effectText('Fire', 'art/white.png'),
    'fx/hits/spark #1.vfx': effectText('Spark', '../art/white.png', '../art/red.png'),
    'fx/hits/twin.vfx': effectText('Twin', 'copy.png'),
    'fx/hits/copy.png': whitePng,
    'fx/hits/shard.vfx': shaped('../models/m.gltf'),
    'fx/rubble.vfx': shaped('models/m.gltf'),
    'fx/models/m.gltf': model.text,
    'fx/models/data.bin': model.buffer,
    'fx/art/white.png': whitePng,
    'fx/art/red.png': redPng,
    'fx/art/unused.png': redPng,
    'fx/.trash/old.vfx': '{',
    ...more,
  });
  const plan = (request: Partial<FolderExportRequest> = {}) =>
    planFolderExport({ folder: at('fx'), out: at('game'), to: { target: 'bundle' }, ...request });
  const filesIn = (folder: string) =>
    (readdirSync(at(folder), { recursive: true }) as string[])
      .map((name) => name.replaceAll('\\', '/'))
      .filter((name) => statSync(at(`${folder}/${name}`)).isFile())
      .sort();
  return { at, plan, filesIn };
}

const effects = ['fire.vfx', 'hits/shard.vfx', 'hits/spark #1.vfx', 'hits/twin.vfx', 'rubble.vfx'];
const assets = ['art/red.png', 'art/white.png', 'models/data.bin', 'models/m.gltf'];
const exported = [...effects, ...assets, 'kunai-export.json'].sort();

it('writes each texture and model once, and a game fetches each once', async () => {
  const { at, plan, filesIn } = library();
  const progress: string[] = [];
  await (await plan({ onProgress: ({ done, total, name }) => progress.push(`${done}/${total} ${name}`) })).write(false);
  expect(progress).toEqual(effects.map((name, i) => `${i}/5 ${name}`));
  expect(filesIn('game')).toEqual(exported);

  const asked: string[] = [];
  const server = createServer(({ url }, response) => {
    asked.push(decodeURIComponent(url!.slice(1)));
    response.end(readFileSync(at(`game/${asked.at(-1)}`)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const scene = new Scene(new NullEngine());
  for (const name of Object.keys(JSON.parse(readFileSync(at('game/kunai-export.json'), 'utf8')).effects)) {
    const prefab = await loadEffect(`${origin}/${name.split('/').map(encodeURIComponent).join('/')}`, scene);
    expect(prefab.warnings).toEqual([]);
    const instance = prefab.instantiate();
    instance.seek(1);
    expect((await instance.read())[0].alive).toBeGreaterThan(5);
  }
  expect(asked.sort()).toEqual([...effects, ...assets].sort());
});

it('names each damaged effect and exports the others, and the last export of a damaged one stays', async () => {
  const { at, plan, filesIn } = library();
  await (await plan()).write(false);
  writeFileSync(at('fx/hits/spark #1.vfx'), '{"format": "kunai-vfx", ');
  writeFileSync(at('fx/lost.vfx'), effectText('Lost', 'gone.png'));
  rmSync(at('fx/rubble.vfx'));
  rmSync(at('fx/hits/shard.vfx'));
  writeFileSync(at('game/mine.png'), 'mine');
  const second = await plan();
  expect(second.effects).toMatchObject([
    { output: 'fire.vfx' },
    { error: expect.stringMatching(/spark #1\.vfx:1:\d+: the file ends too soon/) },
    { output: 'hits/twin.vfx' },
    { error: expect.stringMatching(/lost\.vfx: Lost: material\.texture: .*gone\.png/) },
  ]);
  await expect(second.write(false)).rejects.toBeInstanceOf(WouldOverwrite);
  expect(filesIn('game')).toEqual([...exported, 'mine.png'].sort());
  await second.write(true);
  expect(filesIn('game')).toEqual([...exported.filter((name) => !/shard|rubble|models/.test(name)), 'mine.png']);
});

it('does not export its own export, when that lies inside the folder', async () => {
  const { at, plan, filesIn } = library();
  for (const out of ['fx/out', 'fx/out', 'fx/again']) await (await plan({ out: at(out) })).write(false);
  expect([filesIn('fx/out'), filesIn('fx/again')]).toEqual([exported, exported]);
});

it('replaces no source, even when forced', async () => {
  const { at, plan } = library({ 'fx/hits/fire.vfx': 'damaged, and still mine' });
  await expect(plan({ out: at('fx') })).rejects.toThrow('it is the folder that is exported');
  await expect((await plan({ out: at('fx/hits') })).write(true)).rejects.toThrow('the effect itself uses that file');
  expect(readFileSync(at('fx/hits/fire.vfx'), 'utf8')).toBe('damaged, and still mine');
  expect(existsSync(at('fx/hits/art'))).toBe(false);
});

it('removes nothing outside the output, whatever its list says', async () => {
  const list = JSON.stringify({ app: 'Kunai', effects: { 'a.vfx': ['../keep.png', 'notes.txt'] } });
  const { at, plan } = library({ 'game/kunai-export.json': list, 'game/notes.txt': 'mine', 'keep.png': 'mine' });
  await (await plan()).write(true);
  expect([existsSync(at('keep.png')), existsSync(at('game/notes.txt'))]).toEqual([true, true]);
});

it('takes a file from outside only with consent, and follows no link out (POSIX)', async () => {
  const bluePng = pngOf(2, 2, () => [0, 0, 255, 255]);
  const { at, plan, filesIn } = library({
    'fx/far.vfx': effectText('Far', '../private/blue.png'),
    'private/blue.png': bluePng,
    'private/other.vfx': effectText('Other', ''),
  });
  symlinkSync(at('private/other.vfx'), at('fx/link.vfx'));
  const refused = await plan();
  expect(refused.outside).toMatchObject([{ path: expect.stringMatching(/private\/blue\.png$/) }]);
  expect(refused.effects.filter((effect) => 'error' in effect).map(({ name }) => name)).toEqual([
    'far.vfx',
    'link.vfx',
  ]);
  await refused.write(false);
  expect(filesIn('game')).toEqual(exported);
  await (await plan({ allowed: refused.outside.map(({ path }) => path) })).write(true);
  expect(readFileSync(at('game/outside/private/blue.png'))).toEqual(bluePng);
  expect(readFileSync(at('game/far.vfx'), 'utf8')).toContain('"outside/private/blue.png"');
});

it('stops when it is cancelled, and refuses a folder with no effects', async () => {
  const { at, plan } = library();
  const stop = new AbortController();
  await expect(plan({ signal: stop.signal, onProgress: () => stop.abort() })).rejects.toThrow('aborted');
  await expect(plan({ folder: at('fx/art') })).rejects.toThrow('there is no .vfx file in it');
});

it('gives the prefabs of a Unity export one copy of each texture, which keeps its GUID', async () => {
  const { at, plan, filesIn } = library();
  const guidOfWhite = async () => {
    await (await plan({ to: { target: 'unity' } })).write(true);
    return /guid: (\w+)/.exec(readFileSync(at('game/shared/white.png.meta'), 'utf8'))![1];
  };
  const guid = await guidOfWhite();
  expect(await guidOfWhite()).toBe(guid);
  expect(filesIn('game').filter((name) => name.endsWith('.png'))).toEqual(['shared/red.png', 'shared/white.png']);
  const users = filesIn('game').filter((name) => readFileSync(at(`game/${name}`), 'utf8').includes(guid));
  expect(users.filter((name) => name.endsWith('.mat'))).toHaveLength(3);
});
