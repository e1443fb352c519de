import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { describe, expect, it, vi } from 'vitest';
import type { EffectInstance } from '../../../modules';
import { shiningIn } from '../../../modules/babylon/shading/bind-draw';
import { useGames } from '../../support/game-scene';
import { square } from '../../support/pictures';
import { backends, burstOf, expectClose } from '../../support/simulation';

const game = useGames();
const brief = { loop: false, duration: 0.05, startLifetime: 0.1 };
const spray = { main: { ...brief, startSpeed: { min: 1, max: 5 } }, emission: burstOf(8), shape: {} };
const particlesOf = async (instance: EffectInstance, index = 0) => (await instance.read())[index].particles;

describe.each(backends)('spawning on the %s', (backend) => {
  it('plays where it is told, and goes back to the pool', async () => {
    const { scene, load, frame } = game(backend);
    const prefab = await load(square({ transform: { position: [0, 0, 1] }, main: brief }));
    const parent = new TransformNode('parent', scene);
    parent.position.y = 2;
    const rotation = Quaternion.FromEulerAngles(0, Math.PI / 2, 0);
    const first = prefab.spawn({ position: new Vector3(1, 0, 0), rotation, parent });
    const shown = await frame();
    expect([shown.at(48, 16), shown.lit, prefab.pooled]).toEqual([[255, 255, 255], 256, 0]);
    expect([(await frame(9)).lit, prefab.pooled, parent.getChildren()]).toEqual([0, 1, []]);
    prefab.spawn({ position: [-1, 0, 0], rotation: new Vector3(0, -Math.PI / 2, 0) });
    expect([first.spent, prefab.pooled]).toEqual([true, 0]);
    expect((await frame()).at(16, 32)).toEqual([255, 255, 255]);
  });

  it('forgets all that was done to it', async () => {
    const { load, frame } = game(backend);
    // Resetting is the same code on both, and a software adapter compiles collision slowly.
    const collision = { enabled: backend === 'cpu', type: 'world', sendCollisionMessages: true };
    const prefab = await load({ ...spray, collision });
    const fresh = prefab.instantiate();
    const used = prefab.spawn({ position: [3, 1, 2], tint: [1, 0, 0, 1], scale: 2, rate: 3, speed: 2 });
    const heard = vi.fn();
    used.setWorld({ colliders: [{ position: [0, 1, 0] }] });
    used.systems[0].main.startSize = 9;
    used.systems[0].emit({ startSize: 3 }, 2);
    used.systems[0].onEvents(heard);
    used.onFinished(heard);
    used.root.rotation.x = 1;
    used.visible = false;
    await frame(10);
    expect(heard).toHaveBeenCalled();
    heard.mockClear();

    const next = prefab.spawn({ seed: 0 });
    expect(prefab.pooled).toBe(0);
    fresh.play();
    await frame(3);
    expect(await next.read()).toEqual(await fresh.read());
    fresh.dispose();
    expect((await frame()).lit).toBeGreaterThan(0);
    await frame(8);
    expect([heard.mock.calls, prefab.pooled]).toEqual([[], 1]);
  });

  it('differs from spawn to spawn, unless it is given a seed', async () => {
    const { load, frame } = game(backend);
    const [prefab, seeded] = [await load(spray), await load(spray, { seed: 7 })];
    const all = [prefab.spawn(), prefab.spawn(), prefab.spawn({ seed: 7 }), seeded.spawn()];
    await frame(2);
    const [a, b, c, d] = await Promise.all(all.map((instance) => particlesOf(instance)));
    expect(a).not.toEqual(b);
    expect(c).toEqual(d);
  });

  it('tints particles and lights, live, and a sub-emitter that inherits colour only once', async () => {
    const { scene, load, frame } = game(backend);
    const subEmitters = { subEmitters: [{ type: 'birth', emitter: 'Child', properties: ['color'] }] };
    const prefab = await load([
      square({ subEmitters, lights: { ratio: 1, maxLights: 1, useParticleColor: false } }),
      square({ name: 'Child' }),
    ]);
    const instance = prefab.spawn({ tint: [1, 0.5, 0, 1] });
    expectClose((await frame(3)).at(32, 32), [255, 128, 0], 1);
    expectClose((await particlesOf(instance, 1))[0].color, [1, 0.5, 0, 1]);
    expectClose(shiningIn(scene)[0].diffuse.asArray(), [1, 0.214, 0], 1e-3);
    instance.tint = [0, 0, 1, 1];
    expect((await frame()).at(32, 32)).toEqual([0, 0, 255]);
  });

  it.each(['local', 'hierarchy', 'shape'])('scales the whole effect in the %s scaling mode', async (scalingMode) => {
    const { load, frame } = game(backend);
    const main = { scalingMode, gravityModifier: 1, simulationSpace: 'world' };
    const prefab = await load({ ...spray, main, transform: { position: [1, 0, 0], scale: [2, 1, 1] } });
    const pair = [prefab.spawn({ seed: 1 }), prefab.spawn({ seed: 1, scale: 3 })];
    await frame(2, 0.2);
    const [plain, large] = await Promise.all(pair.map((instance) => particlesOf(instance)));
    const measures = (particles: typeof plain) => particles.flatMap(({ position, size }) => [...position, ...size]);
    expect(plain).toHaveLength(8);
    expectClose(
      measures(large),
      measures(plain).map((value) => 3 * value),
      1e-4,
    );
  });

  it('multiplies rates, bursts and the limit, and sub-emitters in proportion', async () => {
    const { load, frame } = game(backend);
    const prefab = await load([
      {
        main: { maxParticles: 20 },
        emission: { rateOverTime: 40, bursts: [{ count: 10 }] },
        subEmitters: { subEmitters: [{ type: 'birth', emitter: 'Child' }] },
      },
      { name: 'Child', emission: burstOf(2) },
      { name: 'Flash', emission: burstOf(1) },
    ]);
    const all = [1, 2, 0.1, 0].map((rate) => prefab.spawn({ rate }));
    const counts = () => Promise.all(all.map(async (each) => (await each.read('counts')).map(({ alive }) => alive)));
    await frame(1, 0.25);
    all.forEach((instance) => (instance.rate = 0));
    await frame(1, 0.25);
    expect(await counts()).toEqual([
      [20, 40, 1],
      [40, 80, 2],
      [2, 4, 1],
      [0, 0, 0],
    ]);
  });

  it.each(['instance prefab scene', 'prefab instance scene', 'scene prefab instance', 'scene instance prefab'])(
    'leaves nothing behind when disposed of as %s',
    async (order) => {
      const { scene, load, frame, leftovers } = game(backend);
      const prefab = await load(square({ trails: {}, lights: { ratio: 1, maxLights: 2 } }));
      const instance = prefab.spawn();
      prefab.instantiate().play();
      await prefab.preload(2);
      await frame(2);
      for (const name of order.split(' ')) {
        ({ instance, prefab, scene })[name]!.dispose();
        if (name === 'prefab') expect(leftovers()).toEqual([]);
      }
      expect(() => prefab.spawn()).toThrow(/disposed/);
    },
  );
});

it("follows its own speed and the scene's", async () => {
  const { scene, load, frame } = game();
  const instance = (await load(square())).spawn({ speed: 3 });
  scene.animationTimeScale = 0.5;
  await frame(1, 0.2);
  expectClose([instance.time], [0.3]);
});

it('never hands out an instance that was disposed of, or one that a listener played again', async () => {
  const { load, frame } = game();
  const prefab = await load(square({ main: brief }));
  const [disposed, replayed] = [prefab.spawn(), prefab.spawn()];
  replayed.onFinished(() => replayed.play());
  disposed.root.dispose();
  await frame(10);
  expect([prefab.pooled, disposed.spent, replayed.spent]).toEqual([0, true, false]);
});

it('refuses bad values, and changes nothing', async () => {
  const prefab = await game().load(square());
  expect(() => prefab.spawn({ position: [0, NaN, 0] })).toThrow(/spawn\.position\[1\]/);
  expect(() => prefab.spawn({ rotation: [0, 90, 0] as any })).toThrow(/spawn\.rotation: expected a Quaternion/);
  expect(() => prefab.spawn({ tnit: [1, 1, 1, 1] } as any)).toThrow(/spawn\.tnit: unknown field/);
  expect(prefab.pooled).toBe(1);
  const instance = prefab.spawn({ scale: 2 });
  expect(() => (instance.scale = -1)).toThrow(/scale: must be at least/);
  expect(() => (instance.rate = -1)).toThrow(/rate: must be at least 0/);
  expect(() => (instance.tint = [2, 0, 0, 1])).toThrow(/tint\[0\]: must be at most 1/);
  expect([instance.scale, instance.rate, instance.tint]).toEqual([2, 1, [1, 1, 1, 1]]);
});
