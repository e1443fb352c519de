import { Bone } from '@babylonjs/core/Bones/bone.js';
import { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { MorphTarget } from '@babylonjs/core/Morph/morphTarget.js';
import { MorphTargetManager } from '@babylonjs/core/Morph/morphTargetManager.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { expect, it, vi } from 'vitest';
import type { EffectInstance } from '../../../modules';
import { useGames } from '../../support/game-scene';
import { square } from '../../support/pictures';
import { expectClose, share } from '../../support/simulation';

const game = useGames();

const shape = {
  shapeType: 'mesh',
  mesh: 'builtin:box',
  meshShapeType: 'triangle',
  position: [0, 5, 0],
  scale: [3, 3, 3],
};
const aura = (main = {}) =>
  square({
    name: 'Aura',
    main: { startSpeed: 1e-3, startSize: 0.5, startLifetime: 0.02, ...main },
    emission: { rateOverTime: 24_000 },
    shape,
  });

/** A right triangle in the XY plane, which faces +Z. No camera draws it. */
function triangle(scene: Scene, parent: TransformNode, side: number, data = {}) {
  const mesh = Object.assign(new Mesh('part', scene), { parent, layerMask: 0 });
  const corners = { positions: [0, 0, 0, side, 0, 0, 0, side, 0], normals: [0, 0, 1, 0, 0, 1, 0, 0, 1] };
  Object.assign(new VertexData(), { ...corners, indices: [0, 1, 2], ...data }).applyToMesh(mesh, true);
  return mesh;
}

/** A red arm on a bone, a head that a morph makes three times as wide, and a part that is hidden. */
function character(scene: Scene) {
  const root = new TransformNode('character', scene);
  const each = (values: number[]) => [...values, ...values, ...values];
  const skin = { matricesIndices: each([0, 0, 0, 0]), matricesWeights: each([1, 0, 0, 0]), colors: each([1, 0, 0, 1]) };
  const arm = triangle(scene, root, 1, skin);
  const bone = new Bone('arm', (arm.skeleton = new Skeleton('body', 'body', scene)), null, Matrix.Identity());
  const head = triangle(scene, root, 1);
  const morph = new MorphTarget('wide', 0, scene);
  morph.setPositions([0, 0, 0, 3, 0, 0, 0, 1, 0]);
  (head.morphTargetManager = new MorphTargetManager(scene)).addTarget(morph);
  triangle(scene, root, 50).isVisible = false;
  return { root, arm, bone, morph };
}

const particlesOf = async (instance: EffectInstance, index = 0) => (await instance.read())[index].particles;

it.each([
  ['cpu', false, 'world'],
  ['cpu', true, 'local'],
  ['gpu', false, 'world'],
] as const)('emits from a posed character (%s, right-handed: %s, %s space)', async (backend, isRight, space) => {
  const { scene, load, frame } = game(backend, isRight);
  const prefab = await load(aura({ simulationSpace: space }));
  const { root, bone, morph } = character(scene);
  // Neither the effect's place, which is out of view, nor its shape's moves the births.
  const instance = prefab.spawn({ position: [90, 0, 0], rotation: new Vector3(0, 1, 0), scale: 2 }).emitFrom(root);
  await frame();
  scene.onBeforeRenderObservable.addOnce(() => {
    root.position.set(-1, 0, 0.25);
    bone.position = new Vector3(0, -2, 0);
    morph.influence = 1;
  });
  const shown = await frame(1, 1 / 30);
  expect([shown.at(26, 46), shown.at(40, 30), shown.at(40, 46)]).toEqual([
    [255, 0, 0],
    [255, 255, 255],
    [0, 0, 0],
  ]);
  const particles = await particlesOf(instance);
  expectClose([share(particles, ({ color }) => color[1] === 0)], [1 / 4], 0.07);
  for (const { position, velocity, color } of particles) {
    const [x, y, width] = color[1] === 0 ? [position[0] + 1, position[1] + 2, 1] : [position[0] + 1, position[1], 3];
    expect(Math.min(x, y, 1 - x / width - y)).toBeGreaterThan(-1e-3);
    expectClose([position[2], ...velocity], [0.25, 0, 0, 2e-3], 1e-4);
  }
});

it('takes one system alone, gives it back, sees edited vertices, and leaves nothing to the next spawn', async () => {
  const { scene, load } = game();
  const prefab = await load([aura(), { ...aura(), name: 'Other' }]);
  const { arm } = character(scene);
  const instance = prefab.spawn().emitFrom([arm], 'Aura');
  async function heights(of = instance) {
    of.advance(0.2);
    const highest = async (index: number) =>
      Math.max(...(await particlesOf(of, index)).map(({ position }) => position[1]));
    return [await highest(0), await highest(1)];
  }
  expectClose(await heights(), [1, 6.5], 0.15);
  expect(instance.radius).toBe(Infinity);
  instance.emitFrom(null);
  expectClose(await heights(), [6.5, 6.5], 0.15);
  expect(instance.radius).toBeLessThan(Infinity);
  arm.updateVerticesData('position', [0, 0, 0, 1, 2, 0, 0, 2, 0]);
  instance.emitFrom(arm);
  arm.dispose();
  expectClose(await heights(), [2, 2], 0.15);
  instance.stop();
  instance.advance(0.2);
  expect(prefab.pooled).toBe(1);
  const next = prefab.spawn();
  expectClose(await heights(next), [6.5, 6.5], 0.15);
  expect(next.radius).toBeLessThan(Infinity);
});

it('says why it cannot', async () => {
  const { scene, load } = game();
  const { root } = character(scene);
  const instance = (await load([aura(), square({ name: 'Plain' })])).spawn();
  expect(() => instance.emitFrom(root, 'Plain')).toThrow(/"Plain" has no mesh as its shape/);
  expect(() => instance.emitFrom(root, 'Typo')).toThrow(/has no system "Typo"/);
  expect(() => instance.emitFrom(new TransformNode('empty', scene))).toThrow(/no visible mesh/);
  expect(() => instance.emitFrom(undefined as never)).toThrow(/expected nodes/);
});

it("poses a character once in a frame, and leaves that pose for Babylon's own use", async () => {
  const { scene, load, frame } = game('cpu');
  const { root, arm } = character(scene);
  (await load(aura())).spawn().emitFrom(root);
  await frame();
  const prepare = vi.spyOn(arm.skeleton!, 'prepare');
  await frame();
  expect(prepare.mock.calls).toEqual([[false]]);
});
