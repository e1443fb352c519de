/** Particles among the things that games put in their scenes. */
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { GlowLayer } from '@babylonjs/core/Layers/glowLayer.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { describe, expect, it } from 'vitest';
import { useGames } from '../../support/game-scene';
import { square } from '../../support/pictures';
import { backends, expectClose } from '../../support/simulation';

const game = useGames();
const [black, blue, green] = [
  [0, 0, 0],
  [0, 0, 255],
  [0, 255, 0],
];
const materials = { plain: {}, soft: { softDistance: 0.5 }, 'off-screen': { resolutionScale: 0.5 } };
const greenSquare = (material: object) => square({ main: { startColor: [0, 1, 0, 1] }, material });
const haze = square({ material: { blend: 'distortion' } });
const hud = 0x10000000;

async function blueWall(scene: Scene, x: number, z: number, size = 20) {
  const wall = CreatePlane('wall', { size }, scene);
  const material = (wall.material = new StandardMaterial('blue', scene));
  material.disableLighting = true;
  material.emissiveColor.set(0, 0, 1);
  wall.position.set(x, 0, z);
  await material.forceCompilationAsync(wall);
  return wall;
}

function cameraAt(scene: Scene, x: number) {
  const camera = new FreeCamera('other', new Vector3(x, 0, -4), scene);
  return Object.assign(camera, { fov: Math.PI / 2, minZ: 0.1 });
}

describe.each(['predicate', 'null'])('a target with its own camera and a render list by %s', (list) => {
  async function seenBy(system: object) {
    const { scene, load, frame } = game();
    await blueWall(scene, -1, -0.6, 2);
    const target = new RenderTargetTexture('screen', 64, scene);
    target.activeCamera = cameraAt(scene, -2);
    if (list === 'null') target.renderList = null;
    else target.renderListPredicate = () => true;
    scene.activeCamera!.customRenderTargets.push(target);
    (await load(system)).spawn();
    await scene.whenReadyAsync();
    await frame(3);
    const pixels = (await target.readPixels()) as Uint8Array;
    return [5, 42, 54].map((x) => [...pixels.subarray(4 * (32 * 64 + x)).subarray(0, 3)]);
  }

  it.each(Object.keys(materials))('shows %s particles, behind what is solid', async (name) => {
    expect(await seenBy(greenSquare(materials[name]))).toEqual([black, blue, green]);
  });

  it('shows nothing of a distortion', async () => {
    expect(await seenBy(haze)).toEqual([black, blue, black]);
  });
});

describe.each(Object.keys(materials))('%s particles', (name) => {
  it('are drawn in their rendering group, which a later spawn does not keep', async () => {
    const { scene, load, frame } = game();
    (await blueWall(scene, 0, 2)).renderingGroupId = 1;
    const prefab = await load(greenSquare(materials[name]));
    const first = prefab.spawn({ position: [-2, 0, 0], renderingGroupId: 1 });
    const second = prefab.spawn({ position: [2, 0, 0] });
    await Promise.all([frame(), first.whenReady()]);
    const { at } = await frame(3);
    expect([at(16, 32), at(48, 32)]).toEqual([green, blue]);
    second.renderingGroupId = 1;
    expect((await frame(2)).at(48, 32)).toEqual(green);
    first.stop();
    first.clear();
    await frame();
    expect([prefab.pooled, prefab.spawn().renderingGroupId]).toEqual([1, 0]);
  });

  it('are drawn over the solid things of an earlier rendering group', async () => {
    const { scene, load, frame } = game();
    await blueWall(scene, 0, -1);
    const prefab = await load(greenSquare(materials[name]));
    await prefab.spawn({ position: [-2, 0, 0] }).whenReady();
    await prefab.spawn({ position: [2, 0, 0], renderingGroupId: 1 }).whenReady();
    const { at } = await frame(2);
    expect([at(16, 32), at(48, 32)]).toEqual([blue, green]);
  });

  it("are drawn for a target's own camera by their layer mask, also between frames", async () => {
    const { scene, load, frame } = game();
    const prefab = await load(greenSquare(materials[name]));
    prefab.spawn({ position: [-2, 0, 0] });
    prefab.spawn({ position: [2, 0, 0], layerMask: hud });
    await frame(2);
    const target = new RenderTargetTexture('screen', 64, scene);
    target.activeCamera = Object.assign(cameraAt(scene, 0), { layerMask: hud });
    target.renderList = null;
    const meshes = [1, 2, 3].map(() => (target.render(), scene.meshes.length));
    const pixels = (await target.readPixels()) as Uint8Array;
    expect([16, 48].map((x) => pixels[4 * (32 * 64 + x) + 1])).toEqual([0, 255]);
    expect(new Set(meshes).size).toBe(1);
  });

  it('are drawn for the cameras of their layer mask', async () => {
    const { scene, camera, load, frame } = game();
    scene.activeCameras = [camera, Object.assign(cameraAt(scene, -2), { layerMask: hud })];
    const instance = (await load(greenSquare(materials[name]))).spawn({ layerMask: hud });
    const seen = async () => frame(2).then(({ at }) => [at(32, 32), at(48, 32)]);
    expect(await seen()).toEqual([black, green]);
    instance.layerMask = 1;
    expect(await seen()).toEqual([green, black]);
  });
});

it.each([1, hud])('keeps the picture beneath a HUD camera, with a distortion on layer %i', async (layerMask) => {
  const { scene, camera, load, frame } = game();
  await blueWall(scene, 0, 2);
  scene.activeCameras = [camera, Object.assign(cameraAt(scene, 0), { layerMask: hud })];
  const instance = (await load(haze)).spawn({ layerMask });
  await frame();
  await instance.whenReady();
  const { at, drawCalls } = await frame(3);
  // The wall, the depth in metres, the offsets and the bend.
  expect(drawCalls).toBe(4);
  expect([at(32, 32), at(2, 2)]).toEqual([blue, blue]);
});

it('multiplies the picture beneath a HUD camera that also distorts', async () => {
  const { scene, camera, load, frame } = game();
  await blueWall(scene, 0, 2);
  scene.activeCameras = [camera, Object.assign(cameraAt(scene, 0), { layerMask: hud })];
  (await load([{ ...haze, name: 'Haze' }, greenSquare({ blend: 'multiply' })])).spawn({ layerMask: hud });
  const { at } = await frame(2);
  expect([at(32, 32), at(2, 2)]).toEqual([black, blue]);
});

it.each([false, true])("is cut by the scene's clip plane, when useRightHandedSystem is %s", async (rightHanded) => {
  const { scene, load, frame } = game('cpu', rightHanded);
  scene.clipPlane = new Plane(0, 1, 0, -0.5);
  (await load(greenSquare({}))).spawn();
  const { at, lit } = await frame(2);
  expect([at(32, 25), at(32, 30), lit]).toEqual([black, green, 16 * 12]);
});

it.each([
  ['an off-screen system', greenSquare({ resolutionScale: 0.5 })],
  ['a distortion', haze],
])("leaves a game's glow as it is beside %s", async (_, system) => {
  const { scene, load, frame } = game();
  (await blueWall(scene, 0.3, 2, 1)).position.y = 0.3;
  new GlowLayer('glow', scene, { mainTextureFixedSize: 32, blurKernelSize: 8 });
  const prefab = await load(system);
  await scene.whenReadyAsync();
  const halo = async () => frame(3).then(({ at }) => [26, 28, 30, 32].map((x) => at(x, 30)[2]));
  const before = await halo();
  expect(before[1]).toBeGreaterThan(0);
  prefab.spawn({ position: [3, -3, 0] });
  expect(await halo()).toEqual(before);
});

it('draws in the same place with a floating origin', async () => {
  const { load, frame } = game('cpu', false, { useFloatingOrigin: true });
  (await load(greenSquare({}))).spawn({ position: [2, 0, 0] });
  const { at, lit } = await frame();
  expect([at(48, 32), lit]).toEqual([green, 16 ** 2]);
});

it.each(backends)('fades a stopped ring buffer on the %s, and takes it back into the pool', async (backend) => {
  const { load, frame } = game(backend);
  const prefab = await load(square({ main: { startLifetime: 0.1, ringBufferMode: 'pauseUntilReplaced' } }));
  const instance = prefab.spawn();
  expect((await frame(2, 0.25)).at(32, 32)[0]).toBe(255);
  instance.stop();
  expectClose([(await frame(1, 0.25)).at(32, 32)[0]], [128], 1);
  expect((await frame(1, 0.25)).lit).toBe(0);
  await frame(4);
  expect(prefab.pooled).toBe(1);
  prefab.spawn();
  expect((await frame(2, 0.25)).at(32, 32)[0]).toBe(255);
});

it('refuses what it would otherwise get wrong in silence', async () => {
  const prefab = await game().load(square());
  expect(() => prefab.instantiate({ position: [1, 0, 0] } as any)).toThrow('position');
  const instance = prefab.instantiate();
  expect(() => ((instance.systems[0].emission.bursts[0] as any).count = 3)).toThrow(TypeError);
  expect(() => (instance.renderingGroupId = 0.5)).toThrow('renderingGroupId');
  instance.teleport([1, 2, 3]);
  expect(instance.root.position.asArray()).toEqual([1, 2, 3]);
});
