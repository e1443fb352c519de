import { dissolveSeconds } from '../../../modules/simulation/dissolve/seconds';
import { signalTimesOf, timesOfSignal } from '../../../modules/authoring/signal-times';
import { memoized } from '../../../modules/base/memoized';
import { largestValue } from '../../../modules/fields/curves';
import { allSystems, type Effect } from '../../../modules/format/effect';
import { clamp } from '../../ui/numbers';
import { lastBirthOf, shownLife } from '../../../modules/compiler/forecast/play-length';
import { linksOf, parentsFirst } from '../../../modules/format/links';

/** Seeking replays from zero, so the preview starts over here rather than let a seek grow without end. */
export const longestPreview = 120;

/** A mesh whose amount is a number still has its animation to show. */
const stillMeshSeconds = 5;

/** Seconds until the last particle of the first loop has died, the last dissolve has ended, and all signals and cues have come. */
export const firstPassSeconds = memoized((effect: Effect): number => {
  const all = allSystems(effect);
  const links = linksOf(all);
  const deaths: number[] = [];
  const ends = parentsFirst(all, links).map((index) => {
    const { system } = all[index];
    const { startDelay, duration, loop, simulationSpeed } = system.main;
    const [delay, speed] = [largestValue(startDelay), simulationSpeed || 1];
    const { start, stop } = signalTimesOf(effect)[index].runs.at(-1) ?? { start: 0, stop: Infinity };
    const until = (seconds: number): number =>
      loop && stop < Infinity ? stop : Math.min(start + (delay + seconds) / speed, stop);
    const parents = deaths.filter((_, parent) => links[parent].subEmitters.includes(index));
    // A sub-emitter can be set off until its last parent dies.
    const lastBirth = parents.length > 0 ? Math.max(...parents) : until(Math.max(lastBirthOf(system), 0));
    deaths[index] = lastBirth + shownLife(system) / speed;
    return Math.max(deaths[index], parents.length > 0 ? 0 : until(duration));
  });
  const dissolves = effect.meshes.map(({ dissolve }) => dissolveSeconds(dissolve) || stillMeshSeconds);
  const signals = effect.signals.map(({ time }) => time);
  const cues = effect.cues.map(({ time, after }) => time + (timesOfSignal(effect, after).at(-1) ?? 0));
  return clamp(Math.max(...ends, ...dissolves, ...signals, ...cues), 0.1, longestPreview);
});

/** When the preview starts over. An effect that plays once is repeated after a breath. */
export function previewEnd(effect: Effect): number {
  const times = signalTimesOf(effect);
  const goesOn = allSystems(effect).some(
    ({ system }, i) => system.main.loop && (times[i].runs.at(-1)?.stop ?? Infinity) === Infinity,
  );
  return goesOn ? longestPreview : Math.min(firstPassSeconds(effect) + 0.25, longestPreview);
}

const longestWarmUp = 5;
const loopClipSeconds = 3;
const longestClip = 10;

/** Fills in a clip's times: all of an effect that ends, or a few seconds of a loop that is under way. */
export function clipSpan(
  effect: Effect,
  given: { readonly start?: number; readonly duration?: number } = {},
): { start: number; duration: number } {
  const end = previewEnd(effect);
  const goesOn = end === longestPreview;
  const { start = goesOn ? Math.min(firstPassSeconds(effect), longestWarmUp) : 0 } = given;
  const { duration = goesOn ? loopClipSeconds : clamp(end - start, effect.step, longestClip) } = given;
  return { start, duration };
}

/** The length of the scrub bar, which doubles whenever a looping effect plays past it. */
export function rulerSeconds(effect: Effect, furthest: number): number {
  const first = Math.ceil(firstPassSeconds(effect) + 0.25);
  const doublings = Math.max(0, Math.ceil(Math.log2(furthest / first)));
  return Math.min(first * 2 ** doublings, previewEnd(effect));
}

/** Seconds. */
export interface LoopRange {
  readonly start: number;
  readonly end: number;
}

/** In order, within the preview, and at least a step long. */
export function soundRange(range: LoopRange, step: number): LoopRange {
  const start = clamp(Math.min(range.start, range.end), 0, longestPreview - step);
  return { start, end: clamp(Math.max(range.start, range.end), start + step, longestPreview) };
}
