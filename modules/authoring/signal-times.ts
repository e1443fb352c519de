/** When the editor and the commands start and stop each system, going by the effect's list of signals. */
import { memoized } from '../base/memoized';
import { allSystems, type Effect } from '../format/effect';
import { signalsOfSystems, type SystemSignals } from '../format/signals';

/** Seconds of the effect. */
export interface Run {
  readonly start: number;
  /** Of its stop signal or its next start, or `Infinity`. */
  readonly stop: number;
}

export interface SignalTimes extends SystemSignals {
  /** In order. There is none while its start signal has no time. */
  readonly runs: readonly Run[];
}

export const timesOfSignal = ({ signals }: Effect, name: string): number[] =>
  signals.flatMap((signal) => (signal.name === name ? signal.time : [])).sort((a, b) => a - b);

/** Depth first. */
export const signalTimesOf = memoized((effect: Effect): readonly SignalTimes[] =>
  signalsOfSystems(allSystems(effect)).map(({ startOn, stopOn }) => {
    const starts = startOn ? timesOfSignal(effect, startOn) : [0];
    const stops = stopOn.filter((name) => name !== startOn).flatMap((name) => timesOfSignal(effect, name));
    const runs = starts.map((start, i) => ({
      start,
      stop: Math.min(starts[i + 1] ?? Infinity, ...stops.filter((time) => time >= start)),
    }));
    return { startOn, stopOn, runs };
  }),
);

/** A start signal with no time comes at once, so that every system plays. */
export function withEveryStart(effect: Effect): Effect {
  const unsent = new Set(signalTimesOf(effect).flatMap(({ startOn, runs }) => (runs.length === 0 ? startOn : [])));
  if (unsent.size === 0) return effect;
  return {
    ...effect,
    signals: [...effect.signals, ...[...unsent].map((name) => ({ name, time: 0, automatic: false }))],
  };
}
