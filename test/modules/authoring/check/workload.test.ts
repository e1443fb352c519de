import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ceilingsOf } from '../../../../modules/authoring/check/ceilings';
import { workloadOf } from '../../../../modules/authoring/check/workload';
import { burstOf, effectOf } from '../../../support/simulation';

const countsOf = async (...systems: object[]) =>
  (await workloadOf(effectOf(systems, { step: 0.1 }), undefined, async () => {})).counts;

const load = 5000;
const heavy = ({ main, ...rest }: Record<string, any> = {}) => ({
  name: 'Heavy',
  main: { loop: false, duration: 1, startLifetime: 1, startSpeed: 0, maxParticles: load, ...main },
  emission: burstOf(load),
  ...rest,
});
const parent = (link: object, rest: object = {}) => ({
  transform: { position: [0, 5, 0] },
  main: { loop: false, duration: 1, startLifetime: 1, startSpeed: 0, maxParticles: 1 },
  emission: burstOf(1),
  subEmitters: { subEmitters: [{ emitter: 'Heavy', ...link }] },
  ...rest,
});
const bursting = (burst: object) => ({ rateOverTime: 0, bursts: [{ count: load, ...burst }] });

it.each([
  ['emission by distance', [heavy({ emission: { rateOverTime: 0, rateOverDistance: 1 } })]],
  ['calls of a game', [heavy({ emission: { enabled: false } })]],
  ['a late burst', [heavy({ main: { duration: 200 }, emission: bursting({ time: 130 }) })]],
  ['a long delay', [heavy({ main: { startDelay: 300 } })]],
  ['slow motion', [heavy({ main: { startDelay: 2, simulationSpeed: 0.01 } })]],
  ['a rare burst', [heavy({ emission: bursting({ probability: 0.0001 }) })]],
  ['a random count', [heavy({ emission: bursting({ count: { min: 0, max: load } }) })]],
  [
    'a ring buffer that fills slowly',
    [heavy({ main: { loop: true, ringBufferMode: 'pauseUntilReplaced' }, emission: {} })],
  ],
  ['a manual sub-emitter', [parent({ type: 'manual' }), heavy()]],
  ['a rare sub-emitter', [parent({ type: 'death', emitProbability: 0.0001 }), heavy()]],
  ['a hit that never comes here', [parent({ type: 'collision' }, { collision: { type: 'world' } }), heavy()]],
  ["a game's trigger", [parent({ type: 'trigger' }, { trigger: { enter: 'callback' } }), heavy()]],
  [
    'a parent that is slow to come',
    [parent({ type: 'death' }, { main: { maxParticles: 1 }, emission: { rateOverTime: 0.005 } }), heavy()],
  ],
  [
    'lives that the ground cuts short',
    [
      heavy({
        transform: { position: [0, 0.6, 0] },
        main: { gravityModifier: 10 },
        emission: { rateOverTime: load },
        collision: { type: 'world', lifetimeLoss: 1 },
      }),
    ],
  ],
])('finds a load behind %s, and has some of it to draw', async (_, systems) => {
  const counts = await countsOf(...systems);
  expect(counts.peak).toBeGreaterThanOrEqual(load);
  expect(counts.peak).toBeLessThanOrEqual(load + 1);
  expect(counts.systems.at(-1)).toMatchObject({ counted: load, isUnmeasured: false });
  expect(counts.systems.at(-1)!.peak).toBeGreaterThan(0);
});

it.each([
  ['a delay', [heavy({ main: { startDelay: 5000 } })]],
  ['a long loop', [heavy({ main: { loop: true, duration: 5000 }, emission: bursting({ time: 4000 }) })]],
  ['a death', [parent({ type: 'death' }, { main: { loop: false, startLifetime: 5000, maxParticles: 1 } }), heavy()]],
])('counts what comes after %s too long to play, and calls it unmeasured', async (_, systems) => {
  const counts = await countsOf(...systems);
  expect(counts.peak).toBeGreaterThanOrEqual(load);
  expect(counts.systems.at(-1)).toMatchObject({ counted: load, isUnmeasured: true });
});

it.each([
  ['is not active', [heavy({ active: false })], 0],
  ['only holds others', [heavy({ emission: { enabled: false }, renderer: { renderMode: 'none' } })], 0],
  ['waits for a hit with Collision off', [parent({ type: 'collision' }), heavy()], 1],
  ['has no burst for a game to fire', [parent({ type: 'manual' }), heavy({ emission: {} })], 1],
  ['is a glow that lives for ever', [heavy({ main: { startLifetime: 1e6 }, emission: burstOf(1) })], 1],
])('assumes nothing of a system that %s', async (_, systems, peak) => {
  const counts = await countsOf(...systems);
  expect([counts.peak, counts.systems.some(({ isUnmeasured }) => isUnmeasured)]).toEqual([peak, false]);
});

it('never sees more particles than their ceiling', async () => {
  const seconds = fc.integer({ min: 1, max: 300 }).map((n) => n / 100);
  const burst = fc.record({ time: seconds, count: fc.nat(9), cycleCount: fc.nat(5), repeatInterval: seconds });
  const system = fc.record({
    main: fc.record({
      loop: fc.boolean(),
      duration: seconds,
      startLifetime: seconds,
      simulationSpeed: seconds.map((s) => s + 0.5),
    }),
    emission: fc.record({ rateOverTime: fc.nat(40), bursts: fc.array(burst, { minLength: 1, maxLength: 2 }) }),
  });
  await fc.assert(
    fc.asyncProperty(system, async (settings) => {
      const [{ particles }] = ceilingsOf(effectOf([settings], { step: 0.1 }));
      expect((await countsOf(settings)).systems[0].peak).toBeLessThanOrEqual(particles);
    }),
    { numRuns: 150 },
  );
});
