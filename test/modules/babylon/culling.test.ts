import { MirrorTexture } from '@babylonjs/core/Materials/Textures/mirrorTexture.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { describe, expect, it } from 'vitest';
import { type EffectInstance, setParticleBudget } from '../../../modules';
import { useGames } from '../../support/game-scene';
import { square } from '../../support/pictures';
import { backends, burstOf, expectClose } from '../../support/simulation';

const game = useGames();
const fountain = (main: object = {}) => ({
  main: { duration: 0.7, startLifetime: 0.5, startSpeed: { min: 0, max: 2 }, startSize: 0.2, ...main },
  emission: { rateOverTime: 40, bursts: [{ count: 4 }] },
});
/** For tests of counts: the software rasteriser is slow over many particles. */
const undrawn = (main: object, emission: object) => ({ ...fountain(main), emission, renderer: { renderMode: 'none' } });
const aliveIn = async (instances: EffectInstance[]) =>
  (await Promise.all(instances.map((each) => each.read('counts')))).flat().reduce((sum, { alive }) => sum + alive, 0);

describe.each(backends)('out of view on the %s', (backend) => {
  /** Half a second in view, two out of it, and a frame in it again, beside one that is always simulated. */
  async function lookAwayAndBack(cullingMode?: string) {
    const { camera, load, frame } = game(backend);
    const [steady, tested] = [(await load(fountain())).spawn(), (await load(fountain({ cullingMode }))).spawn()];
    await frame(2, 0.25);
    camera.position.x = 50;
    const { drawCalls } = await frame(8, 0.25);
    expect([drawCalls, tested.culled]).toEqual([0, true]);
    camera.position.x = 0;
    steady.visible = false;
    expect((await frame(1, 0.25)).lit).toBeGreaterThan(0);
    return { steady, tested };
  }

  it.each([undefined, 'pauseAndCatchup'])('comes back with the same particles in the mode %s', async (mode) => {
    const { steady, tested } = await lookAwayAndBack(mode);
    expectClose([steady.time, tested.time], [2.75, 2.75]);
    expect((await tested.read())[0].particles).toEqual((await steady.read())[0].particles);
  });

  it.each(['pause', 'automatic'])('stands still from the next frame on in the mode %s', async (mode) => {
    expectClose([(await lookAwayAndBack(mode)).tested.time], [0.75]);
  });

  it.each(['automatic', 'pauseAndCatchup'])('a one-shot goes back to the pool in the mode %s', async (cullingMode) => {
    const { load, frame } = game(backend);
    const prefab = await load(fountain({ cullingMode, loop: false }));
    prefab.spawn({ position: [50, 0, 0] });
    await frame(9, 0.25);
    expect(prefab.pooled).toBe(1);
  });
});

it('draws what reaches into view from an emitter outside it, in an orthographic view too', async () => {
  const { camera, load, frame } = game();
  Object.assign(camera, { mode: 1, orthoLeft: -4, orthoRight: 4, orthoBottom: -4, orthoTop: 4 });
  const prefab = await load(square({ main: { simulationSpace: 'world' } }));
  const [left, emitted, far] = [0, 50, 50].map((x) => prefab.spawn({ position: [x, 2, 0] }));
  await frame();
  left.root.position.x = 100;
  emitted.systems[0].emit({ position: [0, -2, 0] }, 1);
  expect([(await frame(2)).lit, left.culled, emitted.culled, far.culled]).toEqual([512, false, false, true]);
});

it('draws what is behind the camera for a mirror that shows particles', async () => {
  const { scene, load, frame } = game();
  const instance = (await load(square())).spawn({ position: [0, 0, -8] });
  const mirror = new MirrorTexture('mirror', 64, scene);
  mirror.mirrorPlane = new Plane(0, 0, 1, 0);
  mirror.renderParticles = false;
  scene.customRenderTargets.push(mirror);
  await frame(2);
  expect(instance.culled).toBe(true);
  mirror.renderParticles = true;
  expect([(await frame(3)).lit, instance.culled]).toEqual([0, false]);
  expect(((await mirror.readPixels()) as Uint8Array)[4 * (32 * 64 + 32)]).toBe(255);
});

it('fades toward the cull distance, which grows with its scale', async () => {
  const { load, frame } = game();
  const instance = (await load(square(), { cullDistance: 10 })).spawn();
  const levelAt = async (distance: number) => {
    instance.root.position.z = distance - 4;
    return (await frame()).at(32, 32)[0];
  };
  expectClose([await levelAt(9), await levelAt(9.5), await levelAt(10.1)], [255, 127.5, 0], 1);
  expect(instance.culled).toBe(true);
  instance.scale = 2;
  expect(await levelAt(17)).toBe(255);
});

describe.each(backends)('thinning on the %s', (backend) => {
  const detailLevels = [
    { distance: 30, emission: 0.2 },
    { distance: 10, emission: 1 },
  ];

  it.each([1 / 24, 1 / 4])('follows the levels by distance, with frames of %f s', async (seconds) => {
    const { load, frame } = game(backend);
    const prefab = await load(undrawn({ startLifetime: 5 }, { rateOverTime: 200 }), { detailLevels });
    const row = [5, 20, 30, 60].map((distance) => prefab.spawn({ position: [0, 0, distance - 4] }));
    await frame(0.5 / seconds, seconds);
    expect(await Promise.all(row.map((each) => aliveIn([each])))).toEqual([100, 60, 20, 20]);
    // Going away takes no living particle, and leaves no gap in the births.
    row[0].teleport(row[3].root.position);
    await frame(0.5 / seconds, seconds);
    expect(await aliveIn([row[0]])).toBe(120);
  });

  it('shares a budget alike, even among systems that are held by maxParticles', async () => {
    const { scene, load, frame } = game(backend);
    const prefab = await load(undrawn({ maxParticles: 100 }, { rateOverTime: 2000 }));
    setParticleBudget(scene, 100);
    const all = [1, 2, 3, 4].map(() => prefab.spawn());
    await frame(3, 0.1);
    expect(await Promise.all(all.map((each) => aliveIn([each])))).toEqual([25, 25, 25, 25]);
    setParticleBudget(scene, Infinity);
    await frame(1, 0.1);
    expect(await aliveIn(all)).toBe(400);
  });
});

it('holds effects that prewarm to the budget from their first frame, and then evens them out', async () => {
  const { scene, load, frame } = game();
  const prefab = await load(undrawn({ prewarm: true, maxParticles: 100 }, { rateOverTime: 2000 }));
  setParticleBudget(scene, 200);
  const all = [1, 2, 3, 4].map(() => prefab.spawn());
  expect(await aliveIn(all)).toBeLessThanOrEqual(202);
  await frame(25, 0.1);
  expect(await Promise.all(all.map((each) => aliveIn([each])))).toEqual([50, 50, 50, 50]);
});

it('keeps a stream of hits within the budget, but for one particle each, and uses most of it', async () => {
  const { scene, load, frame } = game();
  const prefab = await load(undrawn({ loop: false }, burstOf(200)));
  setParticleBudget(scene, 1000);
  const live = new Set<EffectInstance>();
  const counts = [];
  for (let i = 0; i < 80; i++) {
    live.add(prefab.spawn());
    await frame(1, 1 / 30);
    counts.push(await aliveIn([...live]));
  }
  expect(Math.max(...counts)).toBeLessThanOrEqual(1000 + 15);
  expect(Math.min(...counts.slice(40))).toBeGreaterThan(700);
  expect(() => setParticleBudget(scene, -1)).toThrow(/particleBudget/);
});
