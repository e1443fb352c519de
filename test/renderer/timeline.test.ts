import { describe, expect, it } from 'vitest';
import { allSystems } from '../../modules/format/effect';
import { EffectSimulation } from '../../modules/simulation/effect-simulation';
import { EffectDocument } from '../../renderer/document/effect-document';
import { previewEnd, rulerSeconds } from '../../renderer/viewport/preview/timing';
import { movedRange } from '../../renderer/timeline/range-edits';
import { causesOf, trackOf } from '../../renderer/timeline/track';
import { burstOf, effectOf, keys } from '../support/simulation';

const track = (system: object, length = 10) => trackOf(effectOf(system).systems[0], length);

describe('a track', () => {
  it('marks the steps in which bursts fire, through delay, cycles, loops and simulation speed', async () => {
    const bursts = [
      { time: 0.13, count: 1, cycleCount: 3, repeatInterval: 0.2 },
      { time: 0.75, count: 1, cycleCount: 0, repeatInterval: 0.15 },
      { time: 1.5, count: 1 },
    ];
    const system = {
      main: { duration: 1, startDelay: 0.5, simulationSpeed: 2, startLifetime: 100 },
      emission: { rateOverTime: 0, bursts },
    };
    const simulation = new EffectSimulation(effectOf(system, { step: 0.01 }));
    simulation.play();
    const fired: number[] = [];
    for (let step = 0; step < 200; step++) {
      simulation.advance(0.01);
      if ((await simulation.read())[0].born > fired.length) fired.push(step);
    }
    simulation.dispose();
    const shown = track(system, 2);
    const marks = [...shown.bursts.filter(({ fires }) => fires).map(({ at }) => at), ...shown.echoes];
    expect(marks.map((time) => Math.floor(time * 100 + 1e-6)).sort((a, b) => a - b)).toEqual(fired);
    expect(shown.repeats).toEqual([0.75, 1.25, 1.75]);
  });

  it('ends a one-shot with its last particle, which the ruler and the preview reach', () => {
    const main = { loop: false, duration: 1, startDelay: { min: 2, max: 3 }, startLifetime: 0.5 };
    const system = { main, emission: {} };
    expect(track(system)).toMatchObject({ delay: { at: 2 }, latestStart: 3, end: 4.5, repeats: [] });
    expect([previewEnd(effectOf(system)), rulerSeconds(effectOf(system), 0)]).toEqual([4.75, 4.75]);
  });

  it.each([
    ['one burst', {}, [{ time: 0.2 }], 1.7],
    ['a burst that repeats until the duration', {}, [{ time: 0.1, cycleCount: 0, repeatInterval: 0.4 }], 2.4],
    ['a burst that never fires', {}, [{ time: 0 }, { time: 1.2 }], 1.5],
    ['a life that speed lengthens', { lifetimeByEmitterSpeed: { curve: 2 } }, [{ time: 0 }], 3],
  ])('ends its tail at the last death of %s', (_, modules, bursts, end) => {
    const main = { loop: false, duration: 1, startLifetime: 1.5 };
    const system = { main, emission: { rateOverTime: 0, bursts }, ...modules };
    const simulation = new EffectSimulation(effectOf(system, { step: 0.01 }));
    for (simulation.play(); simulation.playing;) simulation.advance(0.01);
    expect(track(system).end).toBeCloseTo(end);
    expect(simulation.time).toBeCloseTo(end, 1);
    simulation.dispose();
  });

  it('has no end for a ring buffer, whose particles stay', () => {
    const main = { loop: false, ringBufferMode: 'pauseUntilReplaced' };
    expect(track({ main, emission: burstOf(1) }).end).toBe(Infinity);
  });

  it('lets the preview wait for what the last particle sets off', () => {
    const once = { main: { loop: false, duration: 0.1, startLifetime: 2 }, emission: burstOf(1) };
    const subEmitters = { subEmitters: [{ type: 'death', emitter: 'Pop' }] };
    expect(previewEnd(effectOf({ ...once, subEmitters, children: [{ ...once, name: 'Pop' }] }))).toBe(4.25);
  });

  it('starts a prewarmed loop at once, and leaves out marks that would run together', () => {
    const main = { prewarm: true, startDelay: 2, duration: 0.01 };
    const emission = { bursts: [{ cycleCount: 0, repeatInterval: 0.0001 }] };
    expect(track({ main, emission }, 120)).toMatchObject({ delay: { at: 0 }, repeats: [], echoes: [] });
  });

  it.each([
    [0.1, 0.2, 0.3],
    [1, -5, 0],
    [{ min: 1, max: 1.5 }, -5, { min: 0, max: 0.5 }],
    [{ curve: keys([0, 2], [1, 9]) }, 1, 3],
  ])('moves a delay of %o by %d to %o', (startDelay, change, moved) => {
    expect(track({ main: { startDelay } }).delay.edit(change).value).toEqual(moved);
  });

  it('keeps a duration valid and a burst inside it', () => {
    const system = { main: { duration: 2 }, emission: { bursts: [{ time: 1 }] } };
    const document = new EffectDocument(effectOf(system));
    const { duration, bursts } = track(system);
    for (const { path, field, value } of [duration.edit(-9), bursts[0].edit(9)])
      document.setField(['systems', 0, ...path], field, value);
    expect(document.effect.systems[0]).toMatchObject({
      main: { duration: 0.01 },
      emission: { bursts: [{ time: 1.99 }] },
    });
  });

  it('says what sets off a sub-emitter', () => {
    const subEmitters = [
      { type: 'birth', emitter: 'Trail' },
      { type: 'death', emitter: 'Stars' },
    ];
    const effect = effectOf([{ name: 'Rocket', subEmitters: { subEmitters } }, { name: 'Trail' }, { name: 'Stars' }]);
    expect(causesOf(allSystems(effect))).toEqual([
      { text: '', hasClock: true },
      { text: 'on birth in Rocket', hasClock: true },
      { text: 'on death in Rocket', hasClock: false },
    ]);
  });
});

it.each([
  ['start', 9, { start: 1.75, end: 2 }],
  ['end', -9, { start: 1, end: 1.25 }],
  ['whole', -9, { start: 0, end: 1 }],
  ['whole', 9, { start: 4, end: 5 }],
] as const)('stops the %s of a loop range that is dragged by %d', (piece, by, moved) => {
  expect(movedRange({ start: 1, end: 2 }, piece, by, 5, 0.25)).toEqual(moved);
});
