import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Viewport } from '@babylonjs/core/Maths/math.viewport.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { describe, expect, it, vi } from 'vitest';
import { loadEffect, type ParticleEvent } from '../../../modules';
import { useGames } from '../../support/game-scene';
import { square } from '../../support/pictures';
import { backends, expectClose } from '../../support/simulation';

const game = useGames();

/** One particle that flies along +Z at 10 m/s, and a wall across its way at z = 1.95. */
const bullet = square({
  main: { loop: false, duration: 0.05, startLifetime: 0.5, startSpeed: 10 },
  collision: { type: 'world', sendCollisionMessages: true, radiusScale: 0 },
});
const world = { colliders: [{ shape: 'box', position: [0, 0, 2.45], size: [20, 20, 1] }] } as const;

describe.each(backends)('collision events on the %s', (backend) => {
  it('give the place of the hit in the world, for each instance apart', async () => {
    const { scene, load, frame } = game(backend);
    const prefab = await load(bullet);
    const parent = new TransformNode('gun', scene);
    parent.position.set(3, 1, 0);
    const heard = [{ parent }, { position: new Vector3(-2, 0, 0), scale: 2 }].map((options) => {
      const all: ParticleEvent[] = [];
      prefab.spawn({ ...options, world }).systems[0].onEvents(({ events }) => all.push(...events));
      return all;
    });
    await frame(8, 0.05);
    expect(heard.map((events) => events.map(({ type }) => type))).toEqual([['collision'], ['collision']]);
    const [[first], [second]] = heard;
    expectClose([...first.position, ...first.normal!, ...second.position], [3, 1, 1.95, 0, 0, -1, -2, 0, 1.95], 2e-3);
  });

  it('can spawn another effect, and dispose of their own', async () => {
    const { load, frame, leftovers } = game(backend);
    const [bullets, marks] = [await load(bullet), await load(square())];
    const shot = bullets.spawn({ position: [2, 0, 0], world });
    const finished = vi.fn();
    shot.onFinished(finished);
    shot.systems[0].onEvents(({ events: [{ position }] }) => {
      marks.spawn({ position: [-position[0], 0, 0] });
      bullets.dispose();
    });
    const { at, lit } = await frame(12, 0.05);
    expect([at(16, 32), lit, finished.mock.calls]).toEqual([[255, 255, 255], 256, []]);
    marks.dispose();
    expect(leftovers()).toEqual([]);
  });

  it.each([
    { gone: 'instance', hits: 1 },
    { gone: 'scene', hits: 0 },
  ])('on their way when the $gone is disposed of are heard $hits times', async ({ gone, hits }) => {
    const { scene, load } = game(backend);
    const instance = (await load(bullet)).instantiate({ world, manualClock: true });
    const heard = vi.fn();
    instance.systems[0].onEvents(heard);
    instance.play();
    instance.advance(0.25);
    ({ instance, scene })[gone]!.dispose();
    await game().frame(4);
    expect(heard).toHaveBeenCalledTimes(hits);
  });
});

describe("the scene's clock", () => {
  it('stands still at a time scale of 0, and runs late after a stall', async () => {
    const { scene, load, frame } = game();
    const instance = (await load(square())).spawn();
    await frame(1, 30);
    scene.animationTimeScale = 0;
    expect([(await frame(2)).lit, instance.time]).toEqual([256, 0.25]);
  });

  it('gives 16 ms a frame with useConstantAnimationDeltaTime', async () => {
    const { scene, load, frame } = game();
    const instance = (await load(square())).spawn();
    scene.useConstantAnimationDeltaTime = true;
    await frame(25, 0.1);
    expectClose([instance.time], [0.4]);
  });
});

describe("the scene's cameras", () => {
  it('each see the effect in a split screen, while time passes once', async () => {
    const { scene, camera, load, frame } = game();
    const side = Object.assign(new FreeCamera('side', new Vector3(8, 0, 0), scene), { fov: Math.PI / 2 });
    side.setTarget(Vector3.Zero());
    [camera.viewport, side.viewport] = [new Viewport(0, 0, 0.5, 1), new Viewport(0.5, 0, 0.5, 1)];
    scene.activeCameras = [camera, side];
    const instance = (await load(square())).spawn();
    const { at, lit } = await frame(1, 0.1);
    expect([at(16, 32)[0], at(48, 32)[0], lit]).toEqual([255, 255, 16 ** 2 + 8 ** 2]);
    expectClose([instance.time], [0.1]);
  });

  it('do not see it on another layer, as for a HUD', async () => {
    const { camera, load, frame } = game();
    (await load(square())).spawn();
    camera.layerMask = 0x10000000;
    expect((await frame()).lit).toBe(0);
  });
});

it('refuses to load into a scene that has gone in the meantime', async () => {
  const { scene, leftovers } = game();
  const file = JSON.stringify({ format: 'kunai-vfx', version: 1, systems: [square()] });
  const loading = loadEffect(`data:,${encodeURIComponent(file)}`, scene);
  scene.dispose();
  await expect(loading).rejects.toThrow(/scene has been disposed of/);
  expect(leftovers()).toEqual([]);
});
