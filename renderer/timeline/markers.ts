/** Where an effect's signals and cues lie on the timeline. */
import { signalTimesOf, timesOfSignal } from '../../modules/authoring/signal-times';
import { allSystems, type Effect } from '../../modules/format/effect';
import { cueLoopOf } from '../../modules/format/signals';
import { series } from './track';

export interface Marker {
  readonly name: string;
  /** As the file has it. */
  readonly time: number;
  /** On the ruler. */
  readonly at: number;
  /** Its returns, in later loops or after later signals. */
  readonly echoes: readonly number[];
  /** Why it does not come in the preview. */
  readonly idle?: string;
}

export const signalMarkers = ({ signals }: Effect): Marker[] =>
  signals.map(({ name, time }) => ({ name, time, at: time, echoes: [] }));

/** `length` is the ruler's. */
export function cueMarkers(effect: Effect, length: number): Marker[] {
  const all = allSystems(effect);
  return effect.cues.map((cue) => {
    const { name, time, after } = cue;
    const starts = after ? timesOfSignal(effect, after) : [0];
    const loop = cueLoopOf(all, cue);
    const times = starts.flatMap((start, i) => {
      const end = loop ? (signalTimesOf(effect)[loop.index].runs[i]?.stop ?? Infinity) : (starts[i + 1] ?? Infinity);
      return loop ? series(start + time, loop.seconds, end, length) : start + time < end ? start + time : [];
    });
    const at = (starts[0] ?? 0) + time;
    const idle =
      starts.length === 0
        ? `It waits for ${after}`
        : times[0] !== at && at < length
          ? 'A signal cuts it off'
          : undefined;
    return { name, time, at, echoes: times.filter((each) => each > at), idle };
  });
}
