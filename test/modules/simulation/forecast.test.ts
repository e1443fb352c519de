import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { AssetLibrary } from '../../../modules/simulation/asset-library';
import { babylonModels } from '../../../modules/babylon/models/babylon-models';
import { forecastOf } from '../../../modules/compiler/forecast/forecast-of';
import type { Pose } from '../../../modules/base/pose';
import { stack } from '../../../modules/stack/stack';
import { randomSystem } from '../../support/random-effects';
import { burstOf, effectOf, expectClose, Player } from '../../support/simulation';

/** Most random stacks have something that cannot be foretold. This takes out the commonest of those. */
function foreseeable(system: any): object {
  const { main, collision, children } = system;
  const simulationSpace = main.simulationSpace === 'custom' ? 'world' : main.simulationSpace;
  return {
    ...system,
    transform: { ...system.transform, scale: undefined },
    main: { ...main, simulationSpace, ringBufferMode: 'disabled', simulationSpeed: main.simulationSpeed || 1 },
    collision: { ...collision, type: 'planes', bounce: 1, colliders: collision.colliders?.slice(0, 1) },
    children: children.map(foreseeable),
  };
}

/** A script's bounds are its author's promise, which a random number does not keep. */
function withNoPromise(system: any): object {
  return {
    ...system,
    script: system.script && { ...system.script, bounds: 0 },
    children: system.children?.map(withNoPromise),
  };
}

it('holds every particle of random effects on the move, within its bounds and its peak', async () => {
  const assets = new AssetLibrary(() => Promise.reject(new Error('absent')), babylonModels);
  let [checked, fullest] = [0, 0];
  const property = fc.asyncProperty(randomSystem, fc.nat(2), fc.boolean(), async (system, pace, isTamed) => {
    const effect = effectOf(withNoPromise(isTamed || pace > 0 ? foreseeable(system) : system), { step: 1 / 30 });
    if (forecastOf(effect).radius[0] === Infinity) return;
    let time = 0;
    const locate = ({ values }: Pose) => {
      const turn = (pace * time) / 2;
      values.set([5 * pace * time, Math.sin(3 * pace * time), 0, 0, Math.sin(turn), 0, Math.cos(turn)]);
    };
    const player = new Player(effect, { locate, assets });
    player.adjust('scale', 1 + pace / 2);
    player.play();
    for (let frame = 0; frame < 12; frame++) {
      time += 1 / 3;
      player.advance(1 / 3);
      (await player.read()).forEach(({ alive, particles }, index) => {
        expect(alive).toBeLessThanOrEqual(player.forecast.peaks[index]);
        for (const { position, size } of particles) {
          const away = Math.hypot(...position.map((value, axis) => value - player.pose.values[axis]));
          fullest = Math.max(fullest, (away + size[0] / 2) / player.radius);
        }
        checked += alive;
      });
      expect(fullest).toBeLessThanOrEqual(1);
    }
    player.dispose();
  });
  const jet = { main: { startLifetime: 2, startSpeed: 5, startSize: 0.1 }, emission: { rateOverTime: 30 } };
  const numRuns = Number(process.env.KUNAI_RUNS ?? 60);
  await fc.assert(property, { seed: 1, numRuns, examples: [[jet as any, 0, false]], endOnFailure: true });
  expect(checked).toBeGreaterThan(2000);
  expect(fullest).toBeGreaterThan(0.9);
});

it('foretells a plain fountain closely', () => {
  const main = { startLifetime: 2, startSpeed: 3, startSize: 0.5, gravityModifier: 1 };
  const { radius, memory, peak } = forecastOf(effectOf({ main, emission: { rateOverTime: 60 } }));
  // 3t + gt²/2 and half the quad's diagonal, with two steps to spare.
  const t = 2 + 2 / 60;
  expectClose([...radius, memory], [3 * t + (9.81 * t * t) / 2 + 0.5 * Math.SQRT1_2, 0, 0, t]);
  expect(peak).toBe(122);
});

it('bounds sparks by their speed limit, and a ring buffer that stands still', async () => {
  const main = { startLifetime: 5, startSpeed: 20, startSize: 0 };
  const limitVelocityOverLifetime = { limit: 0, dampen: 0.1 };
  const player = new Player(effectOf({ main, emission: burstOf(1), limitVelocityOverLifetime }));
  player.play();
  const [{ position }] = await player.run(290).particles();
  expectClose([position[2] / player.radius], [0.9], 0.1);
  const decal = { main: { startSpeed: 0, ringBufferMode: 'pauseUntilReplaced' }, emission: {} };
  expect(forecastOf(effectOf(decal)).radius).toEqual([Math.SQRT1_2, 0, 0]);
});

it('bounds an orbit that is stretched by its speed', async () => {
  const system = {
    main: { startLifetime: 1, startSpeed: 0, startSize: 0 },
    emission: burstOf(50),
    shape: { shapeType: 'circle', radius: 2, radiusThickness: 0 },
    velocityOverLifetime: { orbitalX: 300, orbitalY: 300, orbitalZ: 300 },
    renderer: { renderMode: 'stretch', velocityScale: 0.5 },
  };
  const player = new Player(effectOf(system));
  player.play();
  const tails = (await player.run(30).particles()).map(({ velocity }) => 2 + 0.5 * Math.hypot(...velocity));
  expectClose([Math.max(...tails) / player.radius], [0.9], 0.1);
});

it.each([{ dampen: 0.5 }, { lifetimeLoss: 0.1 }])('bounds noise that collides, where a hit takes %o', async (loss) => {
  const main = { startLifetime: 3, startSpeed: 0, startSize: 0 };
  const collision = { colliders: [{ position: [0, -0.05, 0] }], ...loss };
  const player = new Player(
    effectOf({ main, emission: burstOf(200), noise: { strength: 2, frequency: 3 }, collision }),
  );
  player.play();
  const places = (await player.run(40).particles()).map(({ position }) => Math.hypot(...position));
  expect([Math.max(...places) < player.radius, player.radius < 2000, places.length > 0]).toEqual([true, true, true]);
});

it('counts the overshoot of a curve between its keys', async () => {
  const arch = [
    { time: 0, value: 0, outSlope: 40 },
    { time: 1, value: 0, inSlope: -40 },
  ];
  const main = { startLifetime: 1, startSpeed: 0, startSize: 0 };
  const player = new Player(effectOf({ main, emission: burstOf(1), velocityOverLifetime: { x: { curve: arch } } }));
  player.play();
  const [{ position }] = await player.run(59).particles();
  expect([position[0] > 6, position[0] < player.radius, player.radius < 15]).toEqual([true, true, true]);
});

it('keeps bounds that hold the particles from before an edit, until those are dead', () => {
  const system = (startSpeed: number) => ({ main: { startLifetime: 1, startSpeed }, emission: {} });
  const player = new Player(effectOf(system(100)));
  player.play();
  player.run(30).update(effectOf(system(1)));
  expectClose([player.run(59).radius], [105], 5);
  expect(player.run(5).radius).toBeLessThan(3);
});

describe('with External Forces', () => {
  const main = { startLifetime: 2, startSpeed: 0, startSize: 0, simulationSpace: 'world' };
  const shareUsed = async (player: Player) => Math.hypot(...(await player.particles())[0].position) / player.radius;

  it.each([
    [{ type: 'directional', strength: 4 }, 0.9],
    [{ type: 'wind', strength: 4 }, 0.5],
    [{ type: 'attractor', strength: -4, position: [0, -1, 0] }, 0.9],
    [{ type: 'vortex', strength: 5, position: [1, 0, 0] }, 0.05],
  ])('bounds a field of its own, %o', async (field, least) => {
    const player = new Player(effectOf({ main, emission: burstOf(1), externalForces: { forceFields: [field] } }));
    player.play();
    const share = await shareUsed(player.run(119));
    expect([share > least, share <= 1], `${share}`).toEqual([true, true]);
  });

  it("grows with the game's fields, and shrinks when they have gone", async () => {
    const player = new Player(effectOf({ main, emission: burstOf(1), externalForces: {} }));
    player.play();
    expect(player.run(1).radius).toBe(0);
    player.setWorld({ forceFields: [{ strength: 10 }] });
    expectClose([await shareUsed(player.run(118))], [0.95], 0.05);
    player.setWorld({ forceFields: [] });
    expect(player.run(300).radius).toBe(0);
  });
});

it('has no bounds for a lifetime after its own colliders have moved through the world', () => {
  let x = 0;
  const collision = { colliders: [{ shape: 'sphere' }] };
  const effect = effectOf({ main: { startLifetime: 1, simulationSpace: 'world' }, emission: {}, collision });
  const player = new Player(effect, { locate: ({ values }) => void (values[0] = x) });
  player.play();
  expect(player.run(5).radius).toBeLessThan(20);
  x = 0.5;
  expect(player.run(1).radius).toBe(Infinity);
  expect(player.run(70).radius).toBeLessThan(20);
});

it('has no bounds with a module that declares no reach', () => {
  const { reach } = stack.colorOverLifetime;
  onTestFinished(() => void (stack.colorOverLifetime.reach = reach));
  delete stack.colorOverLifetime.reach;
  expect(forecastOf(effectOf({ colorOverLifetime: {} })).radius[0]).toBe(Infinity);
  expect(forecastOf(effectOf({ colorOverLifetime: { enabled: false } })).radius[0]).toBeLessThan(Infinity);
});
