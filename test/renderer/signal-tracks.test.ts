import fc from 'fast-check';
import { expect, it } from 'vitest';
import { workloadOf } from '../../modules/authoring/check/workload';
import { endlessSpan } from '../../modules/authoring/sheet/timing';
import { signalTimesOf } from '../../modules/authoring/signal-times';
import { exportPrefab } from '../../modules/authoring/unity/export/export-prefab';
import { formatNotes } from '../../modules/base/report';
import { stepsIn } from '../../modules/simulation/clock';
import { EffectSimulation } from '../../modules/simulation/effect-simulation';
import { renameSignal, withSignalAt } from '../../renderer/document/signal-edits';
import { homingTrackOf } from '../../renderer/timeline/homing-track';
import { cueMarkers } from '../../renderer/timeline/markers';
import { trackOf } from '../../renderer/timeline/track';
import { previewEnd } from '../../renderer/viewport/preview/timing';
import { burstOf, effectOf } from '../support/simulation';

const charge = { main: { duration: 1, startLifetime: 0.5, startOn: 'charge', stopOn: 'impact' }, emission: {} };
const blast = { main: { loop: false, duration: 0.1, startLifetime: 2, startOn: 'impact' }, emission: burstOf(50) };
const signals = [
  { name: 'charge', time: 1 },
  { name: 'impact', time: 3.5 },
];

it('lays a bar from its start signal to its stop signal, and ends the preview and a sheet after the last', () => {
  const effect = effectOf([charge, blast], { signals });
  const track = trackOf(effect.systems[0], 10, false, signalTimesOf(effect)[0].runs[0]);
  expect(track).toMatchObject({ delay: { at: 1 }, repeats: [2, 3], stop: 3.5, end: 4 });
  expect(previewEnd(effect)).toBe(5.75);
  expect(endlessSpan(effect, true)).toBeUndefined();
  expect(endlessSpan(effectOf([charge], { signals: signals.slice(0, 1) }), true)?.start).toBe(1.5);
});

it('marks the very steps in which cues come, at any frame rate', () => {
  // In tenths of a second, and off the ends of steps.
  const tenths = (max: number, offset = 0) => fc.integer({ min: 0, max }).map((count) => count / 10 + offset);
  const signal = fc.record({ name: fc.constantFrom('charge', 'impact'), time: tenths(50) });
  const cue = fc.record({
    time: fc.oneof(tenths(25, 0.005), tenths(25, 0.095)),
    after: fc.constantFrom('', 'charge', 'impact'),
    once: fc.boolean(),
  });
  const sent = fc.uniqueArray(signal, { maxLength: 4, selector: ({ time }) => time });
  fc.assert(
    fc.property(sent, cue, fc.constantFrom(7, 30, 144), (signals, cue, fps) => {
      const effect = effectOf([charge, blast], { signals, cues: [cue] });
      const simulation = new EffectSimulation(effect);
      const heard: number[] = [];
      simulation.frame.onCue = () => heard.push(simulation.steps);
      simulation.play();
      for (let frame = 0; frame < 8 * fps; frame++) simulation.advance(1 / fps);
      simulation.dispose();
      const [{ at, echoes, idle }] = cueMarkers(effect, 8);
      expect(heard).toEqual([...(idle ? [] : [at]), ...echoes].map((time) => stepsIn(time, effect.step) + 1));
    }),
    {
      numRuns: 60,
      examples: [
        [
          [
            { name: 'charge', time: 0 },
            { name: 'impact', time: 0.1 },
          ],
          { time: 0.095, after: 'charge', once: false },
          30,
        ],
      ],
    },
  );
});

it('shows when homing sets off and arrives, and that particles die on the way', () => {
  const homing = { delay: { min: 0.5, max: 1 }, duration: 0.6 };
  const [system] = effectOf({
    main: { loop: false, startDelay: 1, startLifetime: 1.5 },
    emission: burstOf(1),
    homing,
  }).systems;
  const track = homingTrackOf(system, trackOf(system, 10))!;
  expect(track).toMatchObject({ setOff: { at: 1.5 }, arrival: { at: 2.1 }, isTooLate: true });
  expect(track.lastArrival).toBeCloseTo(2.6);
  expect(track.setOff.edit(-0.2)).toMatchObject({ path: ['homing', 'delay'], value: { min: 0.3, max: 0.8 } });
});

it("keeps a sent signal in the playhead's step, and refuses a name that is empty or taken", () => {
  const effect = effectOf([charge, blast], { signals });
  expect(withSignalAt(effect, 'impact', 2 / 60).signals.map(({ time }) => stepsIn(time, 1 / 60))).toEqual([60, 2]);
  expect(() => renameSignal(effect, 'impact', ' ')).toThrow('a signal needs a name');
  expect(() => renameSignal(effect, 'impact', 'charge ')).toThrow('there is a signal "charge" already');
});

it('has the ship check count a system whose signal comes late, or has no time', async () => {
  for (const listed of [[], [{ name: 'impact', time: 9 }]])
    expect((await workloadOf(effectOf(blast, { signals: listed }), undefined, async () => {})).counts.peak).toBe(50);
});

it('names what a Unity prefab cannot hold', async () => {
  const subEmitters = { subEmitters: [{ type: 'arrival', emitter: 'Spark', aim: 'motion' }] };
  const system = { homing: {}, collision: { spinLoss: 0.5 }, subEmitters, children: [{ name: 'Spark' }] };
  const { notes } = await exportPrefab(effectOf(system, { cues: [{}] }), '/fx.prefab', () => Promise.reject());
  for (const loss of ['Homing', 'Spin Loss', 'Arrival became Death', 'Aim is left out', 'Cues'])
    expect(formatNotes(notes)).toContain(loss);
});
