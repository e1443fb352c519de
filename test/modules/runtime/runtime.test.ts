import { describe, expect, it, vi } from 'vitest';
import { cameraAt, FakeNode, fakeScene } from '../../support/fake-engine';

const still = { startSpeed: 0, startSize: 1, startLifetime: 100 };
const one = { rateOverTime: 0, bursts: [{ count: 1 }] };

/** One particle that stays at its emitter. */
const dot = (name: string, blend = 'additive', more = {}) => ({
  name,
  main: { ...still, loop: false },
  emission: one,
  material: { blend },
  ...more,
});
const brief = { ...dot('Brief'), main: { ...still, loop: false, duration: 0.05, startLifetime: 0.1 } };
const stream = (main = {}) => ({ main: { ...still, startLifetime: 1, ...main }, emission: { rateOverTime: 60 } });
const summary = (draws: { name: string; places: unknown[] }[]) =>
  draws.map(({ name, places }) => `${name} ${places.length}`);

describe('playing', () => {
  it('follows its parent, on the clock of the frames', async () => {
    const { load, frame } = fakeScene();
    const parent = Object.assign(new FakeNode(), { position: [1, 2, 3] });
    const instance = (await load(dot('Dot'))).instantiate({ parent });
    expect(frame()).toEqual([[]]);
    instance.play();
    expect(frame(3, 0.1)).toEqual([[{ name: 'Dot', places: [[1, 2, 3]] }]]);
    parent.position[0] = -4;
    expect(frame(1, 30)[0][0].places).toEqual([[-4, 2, 3]]);
    expect(instance.time).toBeCloseTo(0.3 + 0.25);
  });

  it('gives records in left-handed space, and lights in the space of the scene', async () => {
    const scene = fakeScene(true);
    (await scene.load(dot('Dot', 'additive', { lights: { ratio: 1, maxLights: 1 } }))).spawn({ position: [1, 2, 3] });
    expect(scene.frame(2)[0][0].places).toEqual([[1, 2, -3]]);
    expect(scene.lights.flatMap(({ position, intensity }) => (intensity > 0 ? [[...position]] : []))).toEqual([
      [1, 2, 3],
    ]);
  });

  it('warns of a texture that cannot be had, and draws all the same', async () => {
    const { load, frame, warnings } = fakeScene();
    const prefab = await load({ ...dot('Dot'), material: { texture: 'builtin:nothing' } });
    expect(warnings).toEqual([expect.stringContaining('Texture not loaded. builtin:nothing')]);
    prefab.spawn();
    expect(summary(frame(2)[0])).toEqual(['Dot 1']);
  });

  it('gives a game no way to the simulation or the pool', async () => {
    const prefab = await fakeScene().load(dot('Dot'));
    const instance = prefab.spawn();
    expect([prefab, instance, instance.system('Dot')].map(Object.keys)).toEqual([[], [], []]);
  });
});

describe('the pool', () => {
  it('takes back what has finished, and makes nothing for the next spawns', async () => {
    const { load, frame, count } = fakeScene();
    const prefab = await load(brief);
    await prefab.preload(3);
    const [made, finished] = [count(), vi.fn()];
    for (let round = 0; round < 3; round++) {
      for (const x of [0, 1, 2]) prefab.spawn({ position: [x, round, 0] }).onFinished(finished);
      expect([frame(2)[0][0].places, prefab.pooled]).toEqual([[2, 1, 0].map((x) => [x, round, 0]), 0]);
      expect([frame(10), prefab.pooled]).toEqual([[[]], 3]);
    }
    expect([finished.mock.calls.length, count()]).toEqual([9, made]);
  });

  it('gives prefabs one texture for one image, until the last of them goes', async () => {
    const { load, count } = fakeScene();
    const prefabs = [await load(dot('Fire')), await load(dot('Smoke', 'alpha'))];
    expect([count('texture'), ...prefabs.map((prefab) => (prefab.dispose(), count('texture')))]).toEqual([1, 1, 0]);
  });

  it('frees all that the engine made for it', async () => {
    const scene = fakeScene();
    const prefab = await scene.load(dot('Dot', 'alpha', { trails: {}, lights: { ratio: 1, maxLights: 2 } }));
    await prefab.preload(2);
    prefab.spawn();
    prefab.instantiate().play();
    scene.frame(2);
    expect([scene.count('node'), scene.count('call'), scene.lights.length]).toEqual([3, 1, 6]);
    prefab.dispose();
    expect([scene.count(), scene.lights, scene.frame()]).toEqual([0, [], [[]]]);
  });
});

describe('culling', () => {
  it('gives each camera only what it sees', async () => {
    const { load, frame, cameras } = fakeScene();
    cameras.push(cameraAt(100));
    const prefab = await load(dot('Dot'));
    const all = [0, 50, 100].map((x) => prefab.spawn({ position: [x, 0, 0] }));
    expect(frame(2).map(([{ places }]) => places)).toEqual([[[0, 0, 0]], [[100, 0, 0]]]);
    expect(all.map(({ culled }) => culled)).toEqual([false, true, false]);
    cameras[1].layerMask = 1;
    all[2].layerMask = 2;
    expect([frame()[1], all[2].culled]).toEqual([[], true]);
  });

  it.each([
    ['alwaysSimulate', 61],
    ['pauseAndCatchup', 61],
    ['pause', 1],
  ])('in the mode %s, comes back after %i steps', async (cullingMode, steps) => {
    const { load, frame, cameras } = fakeScene();
    const instance = (await load(stream({ cullingMode }))).spawn({ position: [50, 0, 0] });
    frame(60);
    cameras[0] = cameraAt(50);
    frame();
    expect(instance.time).toBeCloseTo(steps / 60);
  });

  it('spends no frame on an instance that has never played, and still knows whether it is seen', async () => {
    const { load, frame, count } = fakeScene();
    const instance = (await load(stream({ cullingMode: 'pause' }))).instantiate();
    frame();
    const located = vi.spyOn(instance.root, 'inWorld', 'get');
    frame(3);
    expect([located.mock.calls, count('call')]).toEqual([[], 1]);
    expect(instance.culled).toBe(false);
    instance.root.position = [50, 0, 0];
    expect(instance.culled).toBe(true);
    instance.play();
    frame(3);
    expect(instance.time).toBe(0);
  });

  it('thins by the distance to the nearest camera, and hides beyond the cull distance', async () => {
    const { load, frame } = fakeScene();
    const prefab = await load(stream(), { cullDistance: 100, detailLevels: [{ distance: 40, emission: 0.5 }] });
    const [near, far, gone] = [-10, 50, 150].map((z) => prefab.spawn({ position: [0, 0, z] }));
    frame(30);
    expect([near.alive, far.alive, far.culled, gone.culled]).toEqual([30, 15, false, true]);
  });
});

it('shares a budget among prefabs, until it is lifted', async () => {
  const { load, frame, effects } = fakeScene();
  effects.setBudget(60);
  const all = [(await load(stream())).spawn(), (await load(stream())).spawn({ rate: 3 })];
  frame(120);
  const [few, many] = all.map(({ alive }) => alive);
  expect(few + many).toBeLessThanOrEqual(60);
  expect(few + many).toBeGreaterThan(50);
  expect(many / few).toBeCloseTo(3, 0);
  effects.setBudget(Infinity);
  frame(120);
  expect(all[0].alive + all[1].alive).toBeCloseTo(240, -1);
});

describe('batching', () => {
  /** Smoke, a stain that cannot share its draw, and smoke, from far to near. */
  async function sandwich(x: number, between = dot('Stain', 'multiply')) {
    const scene = fakeScene();
    const smoke = await scene.load(dot('Smoke', 'alpha'));
    for (const z of [1, 3]) smoke.spawn({ position: [0, 0, z] });
    (await scene.load(between)).spawn({ position: [x, 0, 2] });
    return summary(scene.frame(2)[0]);
  }

  it('keeps overlapping effects in order', async () => {
    expect(await sandwich(0)).toEqual(['Smoke 1', 'Stain 1', 'Smoke 1']);
    expect(await sandwich(0, dot('Fire'))).toEqual(['Smoke 3']);
  });

  it('joins past what is elsewhere on screen', async () => {
    expect(await sandwich(4)).toEqual(['Smoke 2', 'Stain 1']);
  });

  it('puts a sorting order before distance', async () => {
    expect(await sandwich(0, dot('Stain', 'multiply', { renderer: { sortingOrder: -1 } }))).toEqual([
      'Stain 1',
      'Smoke 2',
    ]);
  });

  it("draws prefabs of one style together, from far to near, on each side of the game's glass", async () => {
    const { load, frame, transparentMeshes } = fakeScene();
    for (const z of [2, 4, 1, 3]) (await load(dot('Smoke', 'alpha'))).spawn({ position: [0, 0, z] });
    const depths = () => frame(2)[0].map(({ places }) => places.map(([, , z]) => z));
    expect(depths()).toEqual([[4, 3, 2, 1]]);
    transparentMeshes.push({ order: 0, distance: 13.5, x: 0, y: 0, z: 3.5, radius: 1 });
    expect(depths()).toEqual([[4], [3, 2, 1]]);
  });

  it('sorts the particles of one system for each camera', async () => {
    const { load, frame, cameras } = fakeScene();
    cameras.push(cameraAt(0, 10));
    for (const camera of cameras) Object.assign(camera, { culls: false });
    const instance = (await load(dot('Smoke', 'alpha', { renderer: { sortMode: 'distance' } }))).spawn();
    for (const z of [1, -1]) instance.system('Smoke').emit({ position: [0, 0, z] }, 1);
    expect(frame(2).map(([{ places }]) => places.map(([, , z]) => z))).toEqual([
      [1, 0, -1],
      [-1, 0, 1],
    ]);
  });
});

it('gives the eight shared lights to the particles that are brightest at the camera', async () => {
  const scene = fakeScene();
  const prefab = await scene.load(dot('Lamp', 'additive', { lights: { ratio: 1, maxLights: 1 } }));
  for (const z of [9, 3, 5, 0, 7, 1, 8, 2, 6, 4]) prefab.spawn({ position: [0, 0, z] });
  scene.frame(2);
  expect(scene.lights.map(({ position }) => position[2])).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
});
