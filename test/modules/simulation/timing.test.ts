import { describe, expect, it } from 'vitest';
import { backends, burstOf, drawnBy, expectClose, keys, mean, single, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

/** Steps and speeds. The first is the default. */
const paces = [
  [1 / 60, 1],
  [1 / 60, 0.25],
  [1 / 60, 4],
  [1 / 30, 1],
  [1 / 120, 1],
];

describe.each(backends)('on the %s', (backend) => {
  /** Plays so many seconds of the systems' own time, at each pace. */
  function atEachPace(seconds: number, system: (speed: object) => object, prepare = (_) => {}) {
    // Each kernel and each step is dear on a software GPU.
    return (backend === 'gpu' ? [paces[2], paces[4]] : paces).map(([step, simulationSpeed]) => {
      const player = play(backend, system({ simulationSpeed }), { step });
      prepare(player);
      player.advance(seconds / simulationSpeed);
      return player;
    });
  }
  /** One structure serves every test. It spins and darkens with speed, and raises dust at each hit. */
  const resting = (main: object, collision: object, speed: object) =>
    single(
      { gravityModifier: 1, ...main, ...speed },
      {
        transform: { position: [0, 0.5, 0] },
        collision: { colliders: [{}], bounce: 0, sendCollisionMessages: true, ...collision },
        rotationBySpeed: { z: { curve: keys([0, 0], [1, 300]) } },
        colorBySpeed: {
          color: {
            gradient: {
              alphas: [{ time: 0, alpha: 1 }],
              colors: [
                { time: 0, color: [1, 1, 1] },
                { time: 1, color: [0, 0, 0] },
              ],
            },
          },
        },
        subEmitters: { subEmitters: [{ type: 'collision', emitter: 'Dust' }] },
        children: [{ name: 'Dust', ...single(speed) }],
      },
    );

  describe('resting contact', () => {
    it('brakes a slide alike at any step and speed', async () => {
      for (const player of atEachPace(2, (speed) => resting({ startSpeed: 5 }, { dampen: 0.05 }, speed)))
        expectClose([(await player.particles())[0].position[2]], [1.59], 0.03);
    });

    it('costs lifetime, reports hits and fires sub-emitters 60 times a second', async () => {
      const hits = new Map();
      const players = atEachPace(
        1,
        (speed) => resting({}, { lifetimeLoss: 0.001 }, speed),
        (player) => player.listenToEvents(0, ({ events }) => hits.set(player, (hits.get(player) ?? 0) + events.length)),
      );
      for (const player of players) {
        const [rock, dust] = await player.read();
        expectClose([rock.particles[0].age, dust.born / 10], [7, 6], 0.11);
        await expect.poll(() => hits.get(player)).toBe(dust.born);
      }
    });

    it('has no speed to spin or darken by', async () => {
      for (const player of atEachPace(1, (speed) => resting({}, { bounce: 0.5 }, speed))) {
        const [{ rotation, color, velocity }] = await player.particles();
        expectClose([rotation[2], color[0], ...velocity], [0, 1, 0, 0, 0], 1e-3);
      }
    });
  });

  it('a trigger calls back 60 times a second for a particle inside', async () => {
    const calls = new Map();
    const players = atEachPace(
      1,
      (speed) => single(speed, { trigger: { colliders: [{ shape: 'sphere' }], inside: 'callback' } }),
      (player) => player.listenToEvents(0, ({ events }) => calls.set(player, (calls.get(player) ?? 0) + events.length)),
    );
    for (const player of players) {
      await player.read();
      await expect.poll(() => Math.abs(calls.get(player) - 60)).toBeLessThanOrEqual(1);
    }
  });

  it('a randomized force spreads particles alike at any step and speed', async () => {
    const shaken = { emission: burstOf(1000), forceOverLifetime: { randomized: true, x: { min: -10, max: 10 } } };
    for (const player of atEachPace(1, (speed) => single(speed, shaken))) {
      const spread = Math.sqrt(mean((await player.particles()).map(({ velocity }) => velocity[0] ** 2)));
      expectClose([spread], [10 / Math.sqrt(3 * 60)], 0.05);
    }
  });

  it('a particle that stops keeps its heading', async () => {
    const braked = (renderer: object) =>
      single(
        { startSpeed: 2 },
        {
          transform: { rotation: [0, 90, 0] },
          limitVelocityOverLifetime: {
            drag: 4,
            multiplyDragByParticleSize: false,
            multiplyDragByParticleVelocity: false,
          },
          renderer,
        },
      );
    const player = play(backend, [
      braked({ renderMode: 'stretch' }),
      braked({ renderMode: 'mesh', alignment: 'velocity' }),
    ]);
    expectClose((await player.run(40).particles())[0].velocity, [0, 0, 0]);
    expectClose((await drawnBy(player, 0))[0].heading, [1, 0, 0]);
    expectClose((await drawnBy(player, 1))[0].turn, [0, Math.SQRT1_2, 0, Math.SQRT1_2]);
  });

  it.each([
    { duration: 0.12 },
    { duration: 0.5, step: 1 / 30 },
    { duration: 0.1, simulationSpeed: 0.3 },
    { duration: 0.25, simulationSpeed: 1.7, prewarm: true },
    { duration: 0.6, life: 0.2, burst: { cycleCount: 0, repeatInterval: 0.2 } },
    { duration: 2, life: 0.07, loop: false, burst: { cycleCount: 0, repeatInterval: 0.07 } },
    { duration: 0.12, isChild: true },
  ] as any[])(
    'a held glow is one particle at every step and in every frame: %o',
    async ({ step = 1 / 60, life, burst, isChild, ...main }) => {
      const glow = {
        name: 'Glow',
        main: { ...main, startLifetime: life ?? main.duration, maxParticles: 2 },
        emission: { rateOverTime: 0, bursts: [{ count: 1, ...burst }] },
      };
      const parent = single(
        {},
        { subEmitters: { subEmitters: [{ type: 'birth', emitter: 'Glow' }] }, children: [glow] },
      );
      const player = play(backend, isChild ? parent : glow, { step }).run(1);
      const index = Number(!!isChild);
      const frames = Array.from({ length: 100 }, () => (player.advance(step * 0.7), drawnBy(player, index)));
      const seen = (await Promise.all(frames)).map((records) => records.map(({ size }) => size[0]).join());
      expect(seen).toEqual(Array(100).fill('1'));
    },
  );

  it.each([0.01, 1e-6, 0])('a prewarm runs its whole loop at a speed of %f', async (simulationSpeed) => {
    const main = { prewarm: true, duration: 10, startLifetime: 10, startDelay: 2, simulationSpeed };
    const particles = await play(backend, { main, emission: {} }).particles();
    expectClose(
      particles.map(({ age }) => age),
      Array.from({ length: 100 }, (_, i) => 9.9 - i / 10),
      1e-3,
    );
  });
});

it('a long, slow glow hands over in the very step, though its age has gathered rounding errors', () => {
  const main = { duration: 10, startLifetime: 10, simulationSpeed: 0.1 };
  const player = play('cpu', { main, emission: burstOf(1) });
  expect(new Set(Array.from({ length: 12_100 }, () => player.run(1).alive))).toEqual(new Set([1]));
});

it.each([
  [3600, 3600],
  [1e6, 10],
])('a prewarm covers a loop of %i s with lives of %i s', async (duration, startLifetime) => {
  const main = { prewarm: true, duration, startLifetime, startSize: { curve: keys([0, 0], [1, 1]) } };
  const particles = await play('cpu', { main, emission: { rateOverTime: 100 / startLifetime } }).particles();
  expectClose([particles.length / 100, particles.at(-2)!.size[0]], [1, 1], 0.011);
});

it.each([
  ['friction', { gravityModifier: 1 }, { collision: { colliders: [{}], bounce: 0, dampen: 0.3 } }],
  ['a limit of 0', {}, { limitVelocityOverLifetime: { limit: 0, dampen: 0.5 } }],
])('a particle keeps its heading as %s fades its speed away', async (_, main, brake) => {
  const transform = { position: [0, 0.5, 0], rotation: [0, 90, 0] };
  const player = play(
    'cpu',
    single({ startSpeed: 2, ...main }, { ...brake, transform, renderer: { renderMode: 'stretch' } }),
  );
  expectClose((await drawnBy(player.run(400)))[0].heading, [1, 0, 0], 1e-3);
});

it.each([
  [15, -15],
  [30, -30],
  [60, -60],
  [90, -20],
])('a particle rests in a groove between slopes of %i° and %i°', async (...slopes) => {
  const collision = { bounce: 0.3, dampen: 0.02, colliders: slopes.map((slope) => ({ rotation: [0, 0, slope] })) };
  const rotationBySpeed = { z: { curve: keys([0, 0], [1, 300]) } };
  const transform = { position: [-0.3, 1, 0] };
  const player = play('cpu', single({ gravityModifier: 1, startSize: 0.1 }, { collision, rotationBySpeed, transform }));
  const [[before], [after]] = [await player.run(600).particles(), await player.run(60).particles()];
  expectClose([after.rotation[2] - before.rotation[2], ...after.velocity], [0, 0, 0, 0], 0.01);
});

it.each(paces)('a random rate has one spread at a step of %f and a speed of %f', async (step, simulationSpeed) => {
  const [main, emission] = [{ simulationSpeed, startSpeed: 0 }, { rateOverTime: { min: 0, max: 600 } }];
  const children = [{ name: 'Child', main: { ...main, maxParticles: 50_000, simulationSpace: 'world' }, emission }];
  const parents = single(main, {
    ...{ emission: burstOf(100), shape: { shapeType: 'box' }, children },
    subEmitters: { subEmitters: [{ type: 'birth', emitter: 'Child' }] },
  });
  const player = play('cpu', [{ main, emission }, parents], { step });
  player.advance(1 / simulationSpeed);
  expect((await player.state()).born).toBe((await play('cpu', { emission }).run(60).state()).born);
  const broods = new Map<string, number>();
  for (const { position } of await player.particles(2)) broods.set(`${position}`, (broods.get(`${position}`) ?? 0) + 1);
  const spread = Math.sqrt(mean([...broods.values()].map((count) => (count - 300) ** 2)));
  expectClose([spread], [600 / Math.sqrt(12 * 60)], 4);
});

it('a particle that slides through a shallow groove keeps its speed', async () => {
  const collision = { bounce: 0, colliders: [5, -5].map((slope) => ({ rotation: [0, 0, slope] })) };
  const transform = { position: [-0.3, 0.08, 0] };
  const player = play('cpu', single({ gravityModifier: 1, startSize: 0.1 }, { collision, transform }));
  expectClose([(await player.run(100).particles())[0].position[0]], [0.29], 0.02);
});
