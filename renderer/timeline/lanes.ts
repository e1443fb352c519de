/** What each lane of the timeline shows: a system as the file has it, at the times that groups and the Loop switch give it. */
import { type Run, type SignalTimes, signalTimesOf } from '../../modules/authoring/signal-times';
import { delayOf } from '../../modules/compiler/nesting/groups';
import { lastBirthOf } from '../../modules/compiler/forecast/play-length';
import { allSystems, type Effect, type PlacedSystem, type System } from '../../modules/format/effect';
import { isContainer } from '../../modules/format/nesting';
import { isWithin } from '../document/paths';
import { type Cause, causesOf, series, trackOf, wholeRun } from './track';

export interface Lane extends PlacedSystem {
  /** Depth first, in the effect as it plays. */
  readonly index: number;
  readonly cause: Cause;
  /** None for a sub-emitter. */
  readonly signals?: SignalTimes;
}

/** A stand-in whose bar runs from `start` until all of the contents have run their durations, with a tail for their particles. */
function spanning(container: System, start: number, contents: readonly [System, Run][], length: number): System {
  const tracks = contents.map(([system, run]) => trackOf(system, length, false, run));
  const duration = Math.max(0.01, ...tracks.map((track) => track.duration.at - start));
  const loop = tracks.some(({ end }) => end === Infinity);
  const startLifetime = loop ? 0 : Math.max(0, ...tracks.map(({ end }) => end - start - duration));
  return {
    ...container,
    main: { ...container.main, duration, loop, startLifetime, prewarm: false, simulationSpeed: 1 },
    emission: { ...container.emission, enabled: true, rateOverTime: 1, bursts: [] },
  };
}

/** `length` is the ruler's. */
export function lanesOf(effect: Effect, expanded: Effect, length: number): Lane[] {
  const played = allSystems(expanded);
  const [causes, times] = [causesOf(played), signalTimesOf(expanded)];
  const indices = new Map(played.map(({ path }, index) => [String(path), index]));
  return allSystems(effect).map((placed): Lane => {
    const { system, path, ancestors } = placed;
    const index = indices.get(String(path))!;
    const lane = { ...placed, index, cause: causes[index] };
    if (lane.cause.text) return lane;
    const delay = system.main.startOn ? 0 : delayOf(ancestors);
    const runs = times[index].runs.map((run) => ({ ...run, start: run.start + delay }));
    const signals = { ...times[index], runs };
    if (isContainer(system)) {
      const contents = played.flatMap((other, i): [System, Run][] =>
        isWithin(other.path, path) && !causes[i].text && lastBirthOf(other.system) >= 0
          ? [[other.system, times[i].runs[0] ?? wholeRun]]
          : [],
      );
      const start = (runs[0]?.start ?? 0) + (system.main.startDelay as number);
      return { ...lane, signals, system: spanning(system, start, contents, length) };
    }
    const { loop, prewarm, duration, simulationSpeed } = played[index].system.main;
    if (duration === system.main.duration) {
      const isAsSaved = loop === system.main.loop && prewarm === system.main.prewarm;
      return { ...lane, signals, system: isAsSaved ? system : { ...system, main: { ...system.main, loop, prewarm } } };
    }
    const repeats = series(delay, duration / (simulationSpeed || 1), Infinity, length);
    return { ...lane, signals: { ...signals, runs: repeats.map((start) => ({ start, stop: Infinity })) } };
  });
}
