import { describe, expect, it } from 'vitest';
import type { EventReport } from '../../../modules/simulation/results';
import { backends, expectClose, keys, useSimulations, handlesOf } from '../../support/simulation';

const { play } = useSimulations();
const floor = { shape: 'plane' };
const slab = { shape: 'box', position: [0, -0.025, 0], size: [40, 0.05, 40] };

describe.each(backends)('Collision on the %s', (backend) => {
  /** One structure serves every test. `growth` is the size at the end of a life of 10 s. */
  function stage(collision: object, { gravityModifier = 0, growth = 1, transform = {}, options = {} } = {}) {
    const system = {
      transform,
      main: { gravityModifier, startLifetime: 10, maxParticles: 5000 },
      sizeOverLifetime: { size: { curve: keys([0, 1], [1, growth]) } },
      collision: { colliders: [floor], radiusScale: 0, sendCollisionMessages: true, ...collision },
    };
    const player = play(backend, system, {}, options);
    const launch = (position: unknown, velocity: unknown, count = 1) => (
      player.emit(0, { position, velocity } as any, count),
      player
    );
    return { player, launch };
  }
  async function heights(player: ReturnType<typeof play>, steps: number) {
    const reads = Array.from({ length: steps }, () => player.run(1).particles());
    return (await Promise.all(reads)).map(([{ position }]) => position[1]);
  }

  it('comes back to a quarter of a 5 m drop with a bounce of a half', async () => {
    const player = stage({ bounce: 0.5 }, { gravityModifier: 1 }).launch([0, 5, 0], [0, 0, 0]).run(65);
    expectClose([Math.max(...(await heights(player, 45)))], [1.25], 1.25 * 0.05);
  });

  it('keeps its height over many bounces of 1', async () => {
    const player = stage({}, { gravityModifier: 1 }).launch([0, 0.7, 0], [0, 0, 0]).run(500);
    expectClose([Math.max(...(await heights(player, 50)))], [0.7], 0.005);
  });

  it('comes to rest from any height', async () => {
    const player = stage({ bounce: 0.85 }, { gravityModifier: 1 }).launch(
      { min: [0, 0, 0], max: [0, 0.3, 0] },
      [0, 0, 0],
      1000,
    );
    const particles = await player.run(240).particles();
    expect(particles.filter(({ position, velocity }) => position[1] < 2e-4 && velocity[1] === 0)).toHaveLength(1000);
  });

  it('bounces at its radius, dampens all of the velocity, and uses the rest of the step', async () => {
    const player = stage({ bounce: 0.5, dampen: 0.25, radiusScale: 2 }).launch([0, 1.5, 0], [12, -60, 0]);
    const [{ position, velocity }] = await player.run(1).particles();
    expectClose(velocity, [9, 22.5, 0]);
    expectClose(position, [0.1 + 9 / 120, 1 + 22.5 / 120, 0], 2e-4);
  });

  it('bounces in the world when the emitter is turned and scaled', async () => {
    const transform = { position: [0, 1, 0], rotation: [90, 0, 0], scale: [2, 2, 2] };
    const [{ position, velocity }] = await stage({ radiusScale: 0.5 }, { transform })
      .launch([0, 0, 0], [0, 0, 1])
      .run(60)
      .particles();
    expectClose([...position, ...velocity], [0, 2, 0, 0, 2, 0], 2e-4);
  });

  it.each([
    [{ minKillSpeed: 5.1 }, 0],
    [{ minKillSpeed: 4.9 }, 1],
    [{ maxKillSpeed: 4.9 }, 0],
    [{ maxKillSpeed: 5.1 }, 1],
    [{ lifetimeLoss: 1 }, 0],
  ])('with %o leaves %i alive after a bounce to 5 m/s', async (settings, alive) => {
    const player = stage({ bounce: 0.5, ...settings }).launch([0, 1.05, 0], [0, -10, 0]);
    expect([(await player.run(6).state()).alive, (await player.run(1).state()).alive]).toEqual([1, alive]);
  });

  it('takes a share of the whole lifetime for a hit', async () => {
    const [{ age }] = await stage({ lifetimeLoss: 0.25 }).launch([0, 1, 0], [0, -7, 0]).run(60).particles();
    expectClose([age], [3.5]);
  });

  it.each([floor, slab])('lets a particle born on a $shape fly up from it unharmed', async (collider) => {
    const player = stage({ colliders: [collider], radiusScale: 1, lifetimeLoss: 1 }).launch([0, 0.01, 0], [1, 3, 0]);
    expectClose((await player.run(60).particles())[0].position, [1, 3.01, 0]);
  });

  it('lifts a particle that is behind a plane up to it', async () => {
    expectClose(await heights(stage({ radiusScale: 1 }).launch([0, -3, 0], [0, 0, 0]), 1), [0.5], 2e-4);
  });

  it('lets a particle born inside a solid leave it', async () => {
    const colliders = ['box', 'sphere', 'capsule'].map((shape) => ({ shape }));
    const particles = await stage({ colliders, radiusScale: 0.2 })
      .launch([0.1, 0.1, 0], { randomDirection: 1 }, 200)
      .run(120)
      .particles();
    expectClose(
      particles.map(({ position: [x, y, z] }) => Math.hypot(x - 0.1, y - 0.1, z)),
      Array(200).fill(2),
      1e-4,
    );
  });

  it('stops rain at 20 m/s on a 5 cm roof', async () => {
    const player = stage({ colliders: [slab], bounce: 0.2 }, { gravityModifier: 1 }).launch(
      { min: [-5, 1, -5], max: [5, 9, 5] },
      [1, -20, 0],
      2000,
    );
    const particles = await player.run(180).particles();
    expect(particles.filter(({ position }) => position[1] >= 0 && position[1] < 0.01)).toHaveLength(2000);
  });

  const ball = { shape: 'sphere', position: [0, -2, 0], radius: 2 };
  const log = { shape: 'capsule', position: [0, -2, 0], radius: 2, height: 50, rotation: [0, 0, 90] };
  it.each(
    [floor, slab, ball, log].flatMap((collider) => [0, 0.5, 0.8].map((bounce) => ({ ...collider, collider, bounce }))),
  )('rests on a $shape with a bounce of $bounce, and neither sinks nor jitters', async ({ collider, bounce }) => {
    const player = stage({ colliders: [collider], bounce, radiusScale: 1 }, { gravityModifier: 1 }).launch(
      [0, 0.6, 0],
      [0, 0, 0],
    );
    const seen = await heights(player.run(120), 8);
    expectClose(seen, Array(8).fill(0.5005), 5e-4);
    expect(Math.max(...seen) - Math.min(...seen)).toBeLessThan(1e-5);
  });

  it.each([floor, { ...slab, position: [0, 0, 0], size: [40, 0, 40] }])(
    'slides down a $shape at 30° with g·sin 30°',
    async (collider) => {
      const player = stage(
        { colliders: [{ ...collider, rotation: [0, 0, 30] }], bounce: 0 },
        { gravityModifier: 1 },
      ).launch([0, 1e-4, 0], [0, 0, 0]);
      const [{ position, velocity }] = await player.run(120).particles();
      expectClose(velocity, [-9.81 * Math.cos(Math.PI / 6), -9.81 / 2, 0], 1e-3);
      expectClose([position[1] * Math.cos(Math.PI / 6) - position[0] / 2], [2.5e-4], 2.5e-4);
    },
  );

  it('stays on top of a box while it slides fast and grows', async () => {
    const player = stage(
      { colliders: [slab], bounce: 0, radiusScale: 1 },
      { gravityModifier: 0.01, growth: 11 },
    ).launch([-19, 0.5, 0], [30, 0, 0]);
    const [{ position, size }] = await player.run(60).particles();
    expectClose([...position, size[0]], [11, 1, 0, 2], 1e-3);
  });

  it('slides along a floor into a wall and stays in the corner', async () => {
    const wall = { shape: 'box', position: [2.01, 0, 0], size: [0.02, 4, 4] };
    const player = stage({ colliders: [slab, wall], bounce: 0 }, { gravityModifier: 1 }).launch(
      [0, 0.001, 0],
      [50, 0, 0],
    );
    expectClose((await player.run(60).particles())[0].position, [2, 0, 0], 2e-4);
  });

  const clamp = (value: number, reach: number) => Math.max(-reach, Math.min(reach, value));
  // Turned a quarter about Z, so each one's own Y lies along the world's X.
  it.each([
    {
      shape: 'box',
      size: [1, 0.01, 1],
      gap: ([x, y, z]: readonly number[]) => Math.max(Math.abs(x) - 0.005, Math.abs(y) - 0.5, Math.abs(z) - 0.5),
    },
    { shape: 'sphere', radius: 0.05, gap: (point: readonly number[]) => Math.hypot(...point) - 0.05 },
    {
      shape: 'capsule',
      radius: 0.05,
      height: 0.3,
      gap: ([x, y, z]: readonly number[]) => Math.hypot(x - clamp(x, 0.1), y, z) - 0.05,
    },
  ])('meets a thin $shape at 600 m/s from every side, on its near surface', async ({ gap, ...collider }) => {
    const { player, launch } = stage({ colliders: [{ ...collider, rotation: [0, 0, 90] }], radiusScale: 0.02 });
    const sides = [...Array(27).keys()]
      .filter((i) => i !== 13)
      .map((i) => [i % 3, Math.floor(i / 3) % 3, Math.floor(i / 9)].map((part) => part - 1));
    const reports: EventReport[] = [];
    handlesOf(player)[0].onEvents((report) => reports.push(report));
    for (const side of sides)
      launch(
        { min: side.map((part) => 3 * part - 0.005), max: side.map((part) => 3 * part + 0.005) },
        side.map((part) => -600 * part),
        4,
      );
    player.run(1);
    await expect.poll(() => reports[0]?.events.length).toBe(26 * 4);
    for (const { id, position, normal, velocity } of reports[0].events) {
      const side = sides[Math.floor(id / 4)];
      const facing = side.reduce((sum, part, i) => sum + part * normal![i], 0);
      expect(facing).toBeGreaterThan(0);
      expectClose([gap(position), gap(position.map((part, i) => part + 0.001 * normal![i]))], [0.01, 0.011], 2e-4);
      expectClose(
        velocity,
        side.map((part, i) => 600 * (2 * facing * normal![i] - part)),
        0.05,
      );
    }
  });

  it.each([
    ['planes', -9],
    ['world', 11],
  ])("of type %s ends at %i m by the game's floor", async (type, height) => {
    const { player, launch } = stage({ type, colliders: [] });
    player.setWorld({ colliders: [{ shape: 'plane', position: [0, 1, 0] }] });
    expectClose((await launch([0, 3, 0], [0, -12, 0]).run(60).particles())[0].position, [0, height, 0], 2e-4);
  });

  it('places and scales its own colliders with the effect', async () => {
    const options = { locate: ({ values }: any) => values.set([0, 10, 0, 0, 0, 0, 1, 2, 2, 2]) };
    const { launch } = stage(
      { colliders: [{ shape: 'sphere', position: [0, -3, 0], radius: 1 }], bounce: 0 },
      { options },
    );
    expectClose((await launch([0, 0, 0], [0, -10, 0]).run(60).particles())[0].position, [0, 6, 0], 2e-4);
  });

  it('reports each hit with its step and collider, also from one long frame, until the listener is removed', async () => {
    const { player, launch } = stage({ type: 'world', colliders: [{ shape: 'sphere', position: [9, 9, 9] }] });
    player.setWorld({ colliders: [{ shape: 'plane' }] });
    const reports: EventReport[] = [];
    const remove = handlesOf(player)[0].onEvents((report) => reports.push(report));
    for (const height of [6.5, 2.5, 3.5, 20.5]) launch([0, height, 0], [0, -60, 0]);
    player.advance(10 / 60);
    await expect.poll(() => reports.length).toBe(3);
    remove();
    await player.run(20).read();
    expect(reports).toMatchObject(
      [
        [3, 1],
        [4, 2],
        [7, 0],
      ].map(([step, id]) => ({
        step,
        isCutShort: false,
        events: [{ type: 'collision', id, collider: 1, normal: [0, 1, 0], velocity: [0, 60, 0] }],
      })),
    );
  });

  it('says when a step had more hits than it reports', async () => {
    const { player, launch } = stage({});
    const reports: EventReport[] = [];
    handlesOf(player)[0].onEvents((report) => reports.push(report));
    launch([0, 0.5, 0], [0, -60, 0], 5000).run(1);
    await expect
      .poll(() => reports.map(({ events, isCutShort }) => [events.length, isCutShort]))
      .toEqual([[4096, true]]);
  });
});
