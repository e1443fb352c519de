import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { EngineStore } from '@babylonjs/core/Engines/engineStore.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Scene } from '@babylonjs/core/scene.js';
import { describe, expect, it, onTestFinished } from 'vitest';
import type { Surface } from '../../../modules/assets/assets';
import { hasShared, sharedFolder } from '../../support/environment';
import {
  extent,
  woundLikeBabylon,
  GltfBuilder,
  libraryOf,
  riggedGltf,
  triangleGltf,
  triples,
  unitTriangle,
} from '../../support/models';
import { effectOf, expectClose } from '../../support/simulation';

async function load(mesh: string, files: Record<string, string | Uint8Array> = {}, shape: object = {}) {
  const library = libraryOf(files);
  const effect = effectOf({ shape: { shapeType: 'skinnedMeshRenderer', mesh, ...shape } });
  await library.load(effect);
  return { model: library.model(mesh)!, warnings: library.warningsFor(effect).map(({ message }) => message) };
}

describe('built-in models', () => {
  it.each([
    ['box', [1, 1, 1]],
    ['sphere', [1, 1, 1]],
    ['quad', [1, 1, 0]],
    ['cylinder', [1, 2, 1]],
    ['capsule', [1, 2, 1]],
  ])('has a %s at once, the size that Unity gives it', (name, size) => {
    const { rest } = libraryOf().model(`builtin:${name}`)!;
    expectClose(extent(rest), size);
    expectClose([woundLikeBabylon(rest)], [1]);
  });

  it.each(['sphere', 'quad', 'capsule'])('keeps a texture upright on the %s', (name) => {
    const { positions, uvs } = libraryOf().model(`builtin:${name}`)!.rest;
    const heights = triples(positions).map(([, y]) => y);
    const ends = [Math.min(...heights), Math.max(...heights)].map((y) => uvs[2 * heights.indexOf(y) + 1]);
    expectClose(ends, [0, 1]);
  });
});

describe('model files', () => {
  it('places a glTF mesh by its nodes, with sRGB colours and UVs from the bottom', async () => {
    const gltf = new GltfBuilder();
    const attributes = {
      POSITION: gltf.add('VEC3', unitTriangle),
      NORMAL: gltf.add('VEC3', [0, 0.6, 0.8, 0, 0, 1, 0, 0, 1]),
      TEXCOORD_0: gltf.add('VEC2', [0, 1, 0, 0, 1, 1]),
      COLOR_0: gltf.add('VEC3', [0.214041, 0, 1, 0, 0, 0, 0, 0, 0]),
    };
    const nodes = [
      { children: [1], translation: [0, 0, 5] },
      { mesh: 0, scale: [1, 0.5625, 1] },
    ];
    const text = gltf.text({ nodes, meshes: [{ primitives: [{ attributes }, { attributes, mode: 1 }] }] });
    const { rest } = (await load('a.gltf', { 'a.gltf': text })).model;
    expectClose([...rest.positions], [0, 0, 5, 0, 0.5625, 5, 1, 0, 5]);
    expectClose([...rest.normals.subarray(0, 3)], [0, 0.8, 0.6]);
    expectClose([...rest.uvs], [0, 0, 0, 1, 1, 0]);
    expectClose([...rest.colors.subarray(0, 4)], [0.5, 0, 1, 1]);
    expect(woundLikeBabylon(rest)).toBe(1);
  });

  it.each([
    ['a.obj', 'v 0 0 0\nv 0 1 0\nv -1 0 0\nf 1 2 3\n'],
    ['a.gltf', triangleGltf().text],
    ['mirrored.gltf', triangleGltf({ nodes: [{ mesh: 0, scale: [-1, 1, 1] }] }).text],
  ])('works out the normals that %s lacks', async (name, text) => {
    const { rest } = (await load(name, { [name]: text })).model;
    expectClose([...rest.normals], [0, 0, 1, 0, 0, 1, 0, 0, 1]);
    expect(woundLikeBabylon(rest)).toBe(1);
  });

  it('takes the colours of an OBJ, and white where it has none', async () => {
    const colorOf = async (color: string) => {
      const text = `v 0 0 0${color}\nv 0 1 0${color}\nv 1 0 0${color}\nf 1 2 3\nl 1 2\n`;
      return [...(await load('a.obj', { 'a.obj': text })).model.rest.colors.subarray(0, 4)];
    };
    expect([await colorOf(' 1 0.5 0'), await colorOf('')]).toEqual([
      [1, 0.5, 0, 1],
      [1, 1, 1, 1],
    ]);
  });

  it('reads the buffer beside a .gltf', async () => {
    const { text, buffer } = triangleGltf({}, 'data/my%20points.bin');
    const { model } = await load('models/a.gltf', { 'models/a.gltf': text, 'models/data/my points.bin': buffer });
    expectClose(extent(model.rest), [1, 1, 0]);
  });

  it('poses bones and morphs by the time alone', async () => {
    const { model } = await load('a.gltf', { 'a.gltf': riggedGltf() });
    const [slide, rise, swell] = model.clips;
    expect(model.clips.map(({ name, seconds }) => [name, seconds])).toEqual([
      ['Slide', 2],
      ['Rise', 2],
      ['Swell', 2],
    ]);
    expectClose([...rise.poseAt(2).positions], [0, 1, 0, 0, 3, 0, 1, 1, 0]);
    expectClose([...swell.poseAt(0.5).positions], [0, 0, 0, 0, 1.5, 0, 1, 0, 0]);
    expectClose([...slide.poseAt(0.5).positions], [0, 0, 0.5, 0, 1, 1, 1, 0, 0.5]);
    expectClose([...model.rest.positions], [0, 0, 0, 0, 1, 0, 1, 0, 0]);
  });

  it("leaves Babylon's last engine and scene as they were", async () => {
    const engine = new NullEngine();
    const scene = new Scene(engine);
    onTestFinished(() => engine.dispose());
    await load('a.gltf', { 'a.gltf': riggedGltf() });
    expect(EngineStore.LastCreatedEngine).toBe(engine);
    expect(EngineStore.LastCreatedScene).toBe(scene);
  });
});

describe('a model that cannot be had', () => {
  const withPoints = (points: number[], indices = [0, 1, 2]) => {
    const gltf = new GltfBuilder();
    const attributes = { POSITION: gltf.add('VEC3', points) };
    return gltf.text({ meshes: [{ primitives: [{ attributes, indices: gltf.add('SCALAR', indices, Uint32Array) }] }] });
  };
  const changed = (parts: object) => triangleGltf(parts).text;

  it.each([
    ['gone.glb', undefined, 'there is no such file'],
    ['builtin:teapot', undefined, 'the built-in ones are box, sphere, dome, ring, quad, cylinder, capsule'],
    ['nothing.glb', '', 'it is empty'],
    ['pointer.fbx', 'version https://git-lfs.github.com/spec/v1\n', 'Git LFS pointer'],
    ['cut.glb', 'glTF\x02\0\0\0\x7f\0\0\0', 'it is damaged, or is not glTF'],
    ['cut.gltf', changed({}).slice(0, 90), 'it is damaged, or is not glTF'],
    ['words.fbx', 'hello', 'it is damaged, or is not FBX'],
    ['words.obj', 'hello', 'it has no triangles'],
    ['points.obj', 'v 0 0 0\nv 1 0 0\nv 0 1 0\n', 'it has no triangles'],
    ['a.blend', 'BLENDER', 'does not end in .glb, .gltf, .obj or .fbx'],
    ['bare.gltf', changed({ nodes: [{}] }), 'it has no triangles'],
    ['circle.gltf', changed({ nodes: [{ mesh: 0, children: [0] }] }), 'it is damaged'],
    ['novel.gltf', changed({ extensionsRequired: ['EXT_novel'] }), 'needs the glTF extension EXT_novel'],
    ['huge.gltf', changed({ accessors: [{ count: 2e9 }] }), 'it is too large (2,000,000,000'],
    [
      'many.gltf',
      changed({ accessors: [{ count: 1_000_002, type: 'VEC3', componentType: 5126 }] }),
      'vertices; the limit is 1,000,000',
    ],
    ['nan.gltf', withPoints([NaN, 0, 0, 0, 1, 0, 1, 0, 0]), 'is not a number'],
    ['index.gltf', withPoints(unitTriangle, [0, 1, 7]), 'a vertex that is not there'],
    ['lost.gltf', triangleGltf({}, 'lost.bin').text, 'its buffer "lost.bin" is not to be had'],
    ['above.gltf', triangleGltf({}, '../a.bin').text, "not a .bin file in the model's folder"],
    ['other.gltf', triangleGltf({}, 'notes.txt').text, "not a .bin file in the model's folder"],
  ])('names %s and the cause', async (name, content, cause) => {
    const { model, warnings } = await load(name, content === undefined ? {} : { [name]: content });
    expect(model).toBeUndefined();
    expect(warnings).toEqual([expect.stringContaining(`Model not loaded. ${name}: `)]);
    expect(warnings[0]).toContain(cause);
  });

  it('lists the animations when the named one is not there', async () => {
    const { warnings } = await load('a.gltf', { 'a.gltf': riggedGltf() }, { animation: 'Run' });
    expect(warnings).toEqual(['Animation not found. a.gltf: it has no "Run". It has Slide, Rise, Swell.']);
  });

  it('is no matter while the shape does not use it', async () => {
    expect((await load('gone.glb', {}, { shapeType: 'cone' })).warnings).toEqual([]);
    expect((await load('gone.glb', {}, { enabled: false })).warnings).toEqual([]);
  });
});

describe.skipIf(!hasShared)('real models', () => {
  const loadShared = (path: string) => load(path, { [path]: readFileSync(join(sharedFolder, path)) });

  it('lays the mage down, and gives the same pose whatever came before', async () => {
    const { model } = await loadShared('models/Mage.glb');
    const clip = (name: string) => model.clips.find((other) => other.name === name)!;
    const walking = clip('Walking_A').poseAt(0.3).positions.slice();
    const middleHeight = ({ positions }: Surface) =>
      positions.filter((_, i) => i % 3 === 1).sort()[Math.floor(positions.length / 6)];
    expect(middleHeight(clip('Lie_Idle').poseAt(0.5))).toBeLessThan(middleHeight(model.rest) / 2);
    expect(clip('Walking_A').poseAt(0.3).positions).toEqual(walking);
    expect(woundLikeBabylon(clip('Walking_A').poseAt(0.6))).toBeGreaterThan(0.98);
  });

  it('loads every FBX and OBJ, wound as their normals say', async () => {
    const names = readdirSync(join(sharedFolder, 'unity'), { recursive: true, encoding: 'utf8' });
    const paths = names.filter((name) => /\.(fbx|obj)$/i.test(name));
    expect(paths.length).toBeGreaterThanOrEqual(10);
    for (const path of paths) {
      const { model, warnings } = await loadShared(`unity/${path}`);
      expect(warnings).toEqual([]);
      // This one file stores normals that point against its own winding.
      if (path.endsWith('S_Pinecone.FBX')) expect(woundLikeBabylon(model.rest)).toBeLessThan(0.1);
      else expect(woundLikeBabylon(model.rest), path).toBeGreaterThan(0.95);
    }
  });

  it('gives an FBX figure its height in metres, and kneels it', async () => {
    const { model } = await loadShared('unity/MarkusSecundus-PhysicsSwordfight/Assets/Models/swordsman.fbx');
    const kneeling = model.clips.find(({ name }) => name === 'Armature|Kneel')!.poseAt(5);
    expectClose([extent(model.rest)[1], extent(kneeling)[1]], [1.9, 1.4], 0.1);
  });
});
