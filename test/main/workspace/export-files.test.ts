import { readdirSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { outsideFiles } from '../../../main/workspace/export/consent';
import { exportFiles, type Target } from '../../../main/workspace/export/targets';
import { sourceOf } from '../../../main/workspace/files/asset-reader';
import { sourceFiles } from '../../../main/workspace/files/used-files';
import { portablePath } from '../../../main/workspace/files/portable-path';
import { writeOutputs } from '../../../main/workspace/files/write-outputs';
import { readBundle } from '../../../modules/format/bundle/read-bundle';
import { effectFromJson } from '../../../modules/format/read';
import { referencedFiles } from '../../../modules/format/references';
import { folderWith, whitePng } from '../../support/effect-files';
import { triangleGltf } from '../../support/models';

const modelWith = (uri: string) => triangleGltf({ images: [{ uri }] }).text;
const at = folderWith({
  'Pictures/private.png': whitePng,
  'game/package.json': '',
  'game/art/own.png': whitePng,
  'game/fx/own.png': whitePng,
  'game/fx/empty.png': '',
  'game/fx/text.png': 'This is no image, whatever it is called.',
  'game/fx/cut.png': whitePng.subarray(0, 45),
  'game/fx/bad.glb': 'no model',
  'game/fx/man.gltf': modelWith('own.png'),
  'game/fx/prying.gltf': modelWith('linked/private.png'),
  'game/fx/climbing.gltf': modelWith('../art/own%2Epng'),
  'game/fx/blank.gltf': modelWith('text.png'),
});
symlinkSync(at('Pictures'), at('game/fx/linked'), 'junction');

function sourceWith(system: object, meshes: object[] = []) {
  const effect = effectFromJson({ format: 'kunai-vfx', version: 1, systems: [{ name: 'S', ...system }], meshes });
  return sourceOf(effect, at('game/fx/a.vfx'));
}
const sprite = (texture: string) => ({ material: { texture } });

async function exported(to: Target, system: object, meshes?: object[]) {
  const { effect, readBytes } = await sourceWith(system, meshes);
  return exportFiles(effect, readBytes, at('out/a'), to);
}

describe('a file outside the project', () => {
  it.each([
    ['a relative path', sprite('../../Pictures/private.png'), []],
    ['an absolute path', sprite(at('Pictures/private.png')), []],
    ['a link', sprite('linked/private.png'), []],
    ['a system that is not active', { active: false, ...sprite('linked/private.png') }, []],
    ["a link among a model's parts", {}, [{ model: 'prying.gltf' }]],
  ])('needs consent when it comes by %s', async (_, system, meshes) => {
    const source = await sourceWith(system, meshes);
    const found = async (...allowed: string[]) => (await outsideFiles(source, allowed)).files.map(({ path }) => path);
    expect(await found(at('Pict'), at('game'))).toEqual([at('Pictures/private.png')]);
    expect(await found(at('Pictures'))).toEqual([]);
  });

  it('is not one in another folder of the project', async () => {
    expect((await outsideFiles(await sourceWith(sprite('../art/own.png')), [])).files).toEqual([]);
  });
});

describe('a file that nothing uses', () => {
  const system = {
    ...sprite('own.png'),
    shape: { mesh: 'gone.glb', radius: 3 },
    trailMaterial: { texture: '../../Pictures/private.png' },
  };

  it('needs no consent, and is neither packed nor named in a bundle', async () => {
    expect((await outsideFiles(await sourceWith(system), [])).files).toEqual([]);
    const { files, taken, notes } = await exported({ target: 'bundle' }, system);
    const bundle = readBundle(files.get('a') as Uint8Array, 'a');
    expect([...bundle.files.keys()]).toEqual(['effect.vfx', 'files/own.png']);
    expect([referencedFiles(bundle.effect), bundle.effect.systems[0].shape.radius]).toEqual([['files/own.png'], 3]);
    expect([taken, notes.flatMap(({ subjects }) => subjects)]).toEqual([['own.png'], ['gone.glb', 'private.png']]);
  });

  it.each(['blank.gltf', 'prying.gltf'])('may be the texture of %s, where only its shape is used', async (mesh) => {
    const { files, taken } = await exported({ target: 'bundle' }, { shape: { shapeType: 'mesh', mesh } });
    expect([taken, [...readBundle(files.get('a') as Uint8Array, 'a').files.keys()]]).toEqual([
      [mesh],
      ['effect.vfx', `files/${mesh}`],
    ]);
  });

  it('is a source when a model names it outside its own folder', async () => {
    expect(await sourceFiles(await sourceWith({}, [{ model: 'climbing.gltf' }]))).toContain(at('game/art/own.png'));
  });

  it('is still a source that no output may replace', async () => {
    const sources = await sourceFiles(await sourceWith({ shape: { mesh: 'man.gltf' } }));
    expect(sources.map(portablePath)).toEqual(
      ['a.vfx', 'man.gltf', 'own.png'].map((name) => portablePath(at(`game/fx/${name}`))),
    );
  });
});

it("lists what each target takes, with a model's parts", async () => {
  const meshes = [{ model: 'man.gltf' }];
  const system = sprite('../art/own.png');
  expect((await exported({ target: 'bundle' }, system, meshes)).taken).toEqual([
    '../art/own.png',
    'man.gltf',
    'own.png',
  ]);
  expect((await exported({ target: 'unity' }, system, meshes)).taken).toEqual(['../art/own.png']);
});

describe.each<Target>([
  { target: 'bundle' },
  { target: 'unity' },
  { target: 'sheet', bake: () => Promise.reject(new Error('It was drawn.')) },
])('an export to $target', (to) => {
  it.each([
    [sprite('empty.png'), /S: material\.texture: .*empty\.png: it is empty/],
    [sprite('text.png'), /S: material\.texture: .*text\.png: it is damaged, or is not/],
    [sprite('cut.png'), /S: material\.texture: .*cut\.png: it is damaged/],
    [sprite('gone.png'), /S: material\.texture: .*gone\.png: cannot be read: there is no such file/],
    [sprite('builtin:nope'), /S: material\.texture: builtin:nope: the built-in textures are builtin:dot/],
    [sprite('builtin:missing'), /the built-in textures are/],
    [{ trails: {}, trailMaterial: { texture: 'empty.png' } }, /S: trailMaterial\.texture: /],
    [{ shape: { useTexture: true, texture: 'builtin:nope' } }, /S: shape\.texture: .*builtin:nope/],
    [{ renderer: { renderMode: 'mesh', model: 'bad.glb' } }, /S: renderer\.model: .*bad\.glb: /],
    [{ shape: { shapeType: 'mesh', mesh: 'builtin:nope' } }, /S: shape\.mesh: .*builtin:nope: /],
  ])('refuses %j', async (system, message) => {
    await expect(exported(to, system)).rejects.toThrow(message);
  });

  it.each([
    ['blank.gltf', /Mesh: model: text\.png: it is damaged/],
    ['climbing.gltf', /Mesh: model: climbing\.gltf: its texture \.\.\/art.* in the model's folder or below/],
  ])('refuses a mesh whose texture cannot be had: %s', async (model, message) => {
    await expect(exported(to, {}, [{ model }])).rejects.toThrow(message);
  });
});

it("removes the last frames of a longer sequence, if told to replace it, and nothing of the user's", async () => {
  const out = folderWith({ 'a_007.png': 'mine' });
  const { effect, readBytes } = await sourceWith({});
  const write = async (frames: number, force: boolean) => {
    const images = Array(frames).fill('AAAA');
    const sheet = { layout: 'sequence', frames, images, fps: 30, start: 0, pivot: { x: 0, y: 0 }, notes: [] };
    const { files, name } = await exportFiles(effect, readBytes, out('a.png'), {
      target: 'sheet',
      bake: async () => sheet as never,
    });
    await writeOutputs(out(), files, force);
    return name;
  };
  expect(await write(3, false)).toBe('a.json');
  await expect(write(2, false)).rejects.toThrow('--force');
  expect(readdirSync(out())).toContain('a_002.png');
  await write(2, true);
  expect(readdirSync(out())).toEqual(['a.json', 'a_000.png', 'a_001.png', 'a_007.png']);
});

it('refuses a model that lacks the animation that is asked of it', async () => {
  await expect(exported({ target: 'bundle' }, {}, [{ model: 'man.gltf', animation: 'Run' }])).rejects.toThrow(
    /Mesh: model: Animation not found.*"Run"/,
  );
});
