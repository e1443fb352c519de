import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadModel } from '../../../modules/babylon/models/load-model';
import {
  areaOf,
  extent,
  GltfBuilder,
  triangleGltf,
  triples,
  unitTriangle,
  woundLikeBabylon,
} from '../../support/models';
import { expectClose } from '../../support/simulation';

const load = (text: string) => loadModel('a.gltf', Buffer.from(text), () => Promise.reject());
const facingZ = (count: number) => Array(count).fill([0, 0, 1]).flat();
const instancing = (attributes: object) => ({ extensions: { EXT_mesh_gpu_instancing: { attributes } } });

describe('instances', () => {
  const triangleIn = (gltf: GltfBuilder, more: object = {}) => {
    const attributes = {
      POSITION: gltf.add('VEC3', unitTriangle),
      NORMAL: gltf.add('VEC3', facingZ(3)),
      TEXCOORD_0: gltf.add('VEC2', [0, 1, 0, 0, 1, 1]),
    };
    return [{ primitives: [{ attributes, ...more }] }];
  };

  it('give the surface that a child node for each would', () => {
    const vector = (length: number, ...values: number[]) =>
      fc.array(fc.constantFrom(...values), { minLength: length, maxLength: length });
    const copy = fc.record({
      translation: vector(3, -2, 0, 3),
      rotation: vector(4, -1, 0.5, 2).map((turn) => turn.map((value) => value / Math.hypot(...turn))),
      scale: vector(3, -1, 0.5, 2),
    });
    return fc.assert(
      fc.asyncProperty(fc.array(copy, { minLength: 1, maxLength: 4 }), copy, async (copies, parent) => {
        const gltf = new GltfBuilder();
        const meshes = triangleIn(gltf);
        const attributes = {
          TRANSLATION: gltf.add(
            'VEC3',
            copies.flatMap(({ translation }) => translation),
          ),
          ROTATION: gltf.add(
            'VEC4',
            copies.flatMap(({ rotation }) => rotation),
          ),
          SCALE: gltf.add(
            'VEC3',
            copies.flatMap(({ scale }) => scale),
          ),
        };
        const extensionsRequired = ['EXT_mesh_gpu_instancing'];
        const { rest } = await load(
          gltf.text({ meshes, extensionsRequired, nodes: [{ ...parent, mesh: 0, ...instancing(attributes) }] }),
        );
        const nodes = [
          { ...parent, children: copies.map((_, i) => i + 1) },
          ...copies.map((place) => ({ ...place, mesh: 0 })),
        ];
        const byNodes = (await load(gltf.text({ meshes, nodes }))).rest;
        for (const name of ['positions', 'normals', 'uvs'] as const)
          expectClose([...rest[name]], [...byNodes[name]], 1e-4);
        expect([rest.indices.length, woundLikeBabylon(rest), woundLikeBabylon(byNodes)]).toEqual([
          3 * copies.length,
          1,
          1,
        ]);
      }),
      { seed: 11, numRuns: 15 },
    );
  });

  it('each morph in their own space, and leave another user of the mesh single', async () => {
    const gltf = new GltfBuilder();
    const meshes = triangleIn(gltf, { targets: [{ POSITION: gltf.add('VEC3', [0, 0, 0, 0, 2, 0, 0, 0, 0]) }] });
    const nodes = [
      { mesh: 0, weights: [1], ...instancing({ SCALE: gltf.add('VEC3', [1, 1, 1, 1, 2, 1]) }) },
      { mesh: 0 },
    ];
    const { rest } = await load(gltf.text({ meshes, nodes, scenes: [{ nodes: [0, 1] }] }));
    expectClose(
      triples(rest.positions).map(([, y]) => y),
      [0, 3, 0, 0, 6, 0, 0, 1, 0],
    );
  });

  it('are read from quantised and sparse arrays', async () => {
    const gltf = new GltfBuilder();
    const sparse = {
      count: 1,
      indices: { bufferView: gltf.add('SCALAR', [1], Uint32Array), componentType: 5125 },
      values: { bufferView: gltf.add('VEC3', [0, 0, 7]) },
    };
    const TRANSLATION = gltf.add('VEC3', [], Float32Array, { bufferView: undefined, count: 2, sparse });
    const ROTATION = gltf.add('VEC4', [0, 0, 0, 32767, 0, 0, -32768, 0], Int16Array, { normalized: true });
    const { rest } = await load(
      gltf.text({ meshes: triangleIn(gltf), nodes: [{ mesh: 0, ...instancing({ TRANSLATION, ROTATION }) }] }),
    );
    expectClose([...rest.positions], [0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 7, 0, -1, 7, -1, 0, 7]);
  });

  it('are refused by their number, before any is made', () => {
    const gltf = new GltfBuilder();
    const SCALE = gltf.add('VEC3', [], Float32Array, { bufferView: undefined, count: 400_000 });
    const text = gltf.text({ meshes: triangleIn(gltf), nodes: [{ mesh: 0, ...instancing({ SCALE }) }] });
    return expect(load(text)).rejects.toThrow(/^it is too large \(1,200,000 vertices/);
  });
});

it.each([
  ['a strip', 5, [0, 0, 1, 0, 0, 1, 1, 1, 0, 2], undefined, 1.5],
  ['two joined strips', 5, [0, 0, 1, 0, 0, 1, 1, 1, 5, 0, 6, 0, 5, 1], [0, 1, 2, 3, 3, 4, 4, 5, 6], 1.5],
  ['a fan', 6, [0, 0, 1, 0, 1, 1, 0, 1, -1, 1], undefined, 1.5],
  ['an indexed fan', 6, [1, 1, 0, 1, 0, 0, 1, 0], [2, 3, 0, 1], 1],
])('reads %s, wound one way', async (_, mode, points, corners, area) => {
  const gltf = new GltfBuilder();
  const attributes = {
    POSITION: gltf.add(
      'VEC3',
      points.flatMap((value, i) => (i % 2 === 0 ? [value] : [value, 0])),
    ),
    NORMAL: gltf.add('VEC3', facingZ(points.length / 2)),
  };
  const indices = corners && gltf.add('SCALAR', corners, Uint16Array);
  const { rest } = await load(gltf.text({ meshes: [{ primitives: [{ attributes, indices, mode }] }] }));
  expectClose([areaOf(rest), woundLikeBabylon(rest)], [area, 1]);
});

it('reads quantised and sparse positions', async () => {
  const gltf = new GltfBuilder();
  const sparse = {
    count: 1,
    indices: { bufferView: gltf.add('SCALAR', [1], Uint32Array), componentType: 5125 },
    values: { bufferView: gltf.add('VEC3', [0, 3, 0]) },
  };
  const primitives = [
    gltf.add('VEC3', unitTriangle, Float32Array, { sparse }),
    gltf.add(
      'VEC3',
      unitTriangle.map((value) => 32767 * value),
      Int16Array,
      { normalized: true },
    ),
  ].map((POSITION) => ({ attributes: { POSITION } }));
  const { rest } = await load(gltf.text({ meshes: [{ primitives }], extensionsRequired: ['KHR_mesh_quantization'] }));
  expectClose([...rest.positions], [0, 0, 0, 0, 3, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0]);
});

const nodes = [1, 2].map((height) => ({ mesh: 0, scale: [1, height, 1] }));

it.each([
  ['the scene that it opens with', { nodes, scenes: [{ nodes: [0] }, { nodes: [1] }], scene: 1 }, 1],
  ['every node if that scene is empty', { nodes, scenes: [{}, { nodes: [0] }, { nodes: [1] }] }, 1.5],
  ['every node if it has no scene', { nodes, scenes: undefined }, 1.5],
  ['every mesh if it has no node', { nodes: undefined, scenes: undefined }, 0.5],
])('takes %s', async (_, parts, area) => expectClose([areaOf((await load(triangleGltf(parts).text)).rest)], [area]));

it('leaves a mesh that hangs from a camera as it is', async () => {
  const cameras = [{ type: 'perspective', perspective: { yfov: 1, znear: 1 } }];
  const nodes = [{ mesh: 0, children: [1] }, { camera: 0, children: [2] }, { mesh: 0 }];
  expectClose(extent((await load(triangleGltf({ cameras, nodes }).text)).rest), [1, 1, 0]);
});
