/** Which moments of an effect become frames. */
import { Grid } from '../atlas/grid';
import { largestValue } from '../../fields/curves';
import { limits } from '../../base/limits';
import { allSystems, type Effect, isSwitchedOn, type PlacedSystem, type System } from '../../format/effect';
import { EffectError } from '../../base/effect-error';
import { linksOf } from '../../format/links';
import { shownLife } from '../../compiler/forecast/play-length';
import { hasBlade } from '../../compiler/trail-marks';
import { type Run, signalTimesOf } from '../signal-times';
import { sheetFields, type SheetOptions } from './sheet-options';

/** Seconds. No default waits or runs for longer. */
export const longestSpan = 10;
/** A default sheet stays within this, which phones take too. */
const usualSide = 4096;

export interface Span {
  readonly start: number;
  readonly duration: number;
}

export interface Plan {
  readonly start: number;
  readonly frames: number;
  readonly fps: number;
}

const longest = (seconds: readonly number[]): number => Math.max(0, ...seconds);
const inSeconds = ({ main }: System, time: number): number => time / (main.simulationSpeed || 1);
const lifeOf = (system: System): number => inSeconds(system, shownLife(system));

/** A system whose own clock does what its signals do. */
function asRun(system: System, { start, stop }: Run): System {
  const { main } = system;
  const isStopped = main.loop && stop < Infinity;
  const [loop, prewarm] = [main.loop && !isStopped, main.prewarm && start === 0];
  const startDelay = largestValue(main.startDelay) + start * main.simulationSpeed;
  const duration = isStopped ? (stop - start) * main.simulationSpeed : main.duration;
  return { ...system, main: { ...main, loop, prewarm, startDelay, duration } };
}

function castOf(effect: Effect): { emitters: System[]; subEmitters: System[] } {
  const all = allSystems(effect);
  const linked = new Set(linksOf(all).flatMap(({ subEmitters }) => subEmitters));
  const active = all.filter(isSwitchedOn);
  const among = (isLinked: boolean): PlacedSystem[] =>
    active.filter((placed) => linked.has(all.indexOf(placed)) === isLinked);
  const emitters = among(false).flatMap((placed) => {
    const run = signalTimesOf(effect)[all.indexOf(placed)].runs.at(-1);
    return run && (placed.system.emission.enabled || hasBlade(placed.system)) ? asRun(placed.system, run) : [];
  });
  return { emitters, subEmitters: among(true).map(({ system }) => system) };
}

/** Whether it emits steadily and without end, as a fire does. */
export function isContinuous(effect: Effect): boolean {
  return castOf(effect).emitters.some(({ main, emission }) => main.loop && largestValue(emission.rateOverTime) > 0);
}

/** One turn of an effect that never ends: once it has settled if it is to loop, and else its first. */
export function endlessSpan(effect: Effect, loop: boolean): Span | undefined {
  const { emitters, subEmitters } = castOf(effect);
  const looping = emitters.filter(({ main }) => main.loop);
  if (looping.length === 0) return undefined;
  const pulsing = looping.filter(
    ({ emission }) => emission.bursts.length > 0 || typeof emission.rateOverTime !== 'number',
  );
  const period = Math.min(longest(pulsing.map((system) => inSeconds(system, system.main.duration))), longestSpan);
  const duration = period || Math.min(Math.max(longest(looping.map(lifeOf)), 2), 4);
  if (!loop) return { start: 0, duration };

  const settled = emitters.map((system) => {
    const { loop, prewarm, startDelay, duration } = system.main;
    return loop && prewarm ? 0 : inSeconds(system, largestValue(startDelay) + (loop ? 0 : duration)) + lifeOf(system);
  });
  const start = Math.min(longest(settled) + longest(subEmitters.map(lifeOf)), longestSpan);
  return { start: period ? Math.ceil(start / period) * period : start, duration };
}

/** What was asked for wins over the span that suits the effect. */
export function planFrames(usual: Span, { fps, frames, loop, width, height, ...asked }: SheetOptions): Plan {
  const start = asked.start ?? usual.start;
  if (fps && frames) return { start, frames, fps };
  const { duration = usual.duration } = asked;
  if (frames) return { start, frames, fps: frames / duration };
  const rate = fps ?? sheetFields.fps.default;
  const count = Math.max(1, loop ? Math.round(duration * rate) : Math.ceil(duration * rate - 1e-6));
  const most = Math.min(Math.floor(usualSide / width) * Math.floor(usualSide / height), 256);
  if (fps || (count <= most && !loop)) return { start, frames: count, fps: rate };
  return { start, frames: Math.min(count, most), fps: Math.min(count, most) / duration };
}

/** Throws for frames that no sheet can hold. A sequence is held to the same number of pixels. */
export function gridOf(frames: number, { width, height }: Pick<SheetOptions, 'width' | 'height'>): Grid {
  const [columns, rows] = [width, height].map((side) => Math.floor(limits.imageSide / side));
  const most = Math.min(columns * rows, limits.sheetFrames);
  if (frames > most) {
    throw new EffectError(
      `${frames} frames of ${width}×${height} pixels are more than the limit of ${most}. Ask for fewer or smaller ones.`,
    );
  }
  const square = new Grid(frames, width, height).columns;
  return new Grid(frames, width, height, Math.min(Math.max(square, Math.ceil(frames / rows)), columns));
}

/** Throws early, where the options alone settle that there are too many frames. */
export function checkPlannable(options: SheetOptions): void {
  if (options.frames || options.duration) gridOf(planFrames({ start: 0, duration: 1 }, options).frames, options);
}
