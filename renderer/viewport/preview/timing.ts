import { dissolveSeconds } from '../../../modules/simulation/dissolve/amount';
import { largestValue } from '../../../modules/fields/curves';
import { allSystems, type Effect } from '../../../modules/format/effect';
import { clamp } from '../../ui/numbers';

/** Seeking replays from zero, so the preview starts over here rather than let a seek grow without end. */
export const longestPreview = 120;

/** A mesh whose amount is a number still has its animation to show. */
const stillMeshSeconds = 5;

/** Seconds until the last particle of the first loop has died, and the last dissolve has ended. */
export function firstPassSeconds(effect: Effect): number {
  const ends = allSystems(effect).map(
    ({ system: { main } }) =>
      (largestValue(main.startDelay) + main.duration + largestValue(main.startLifetime)) / (main.simulationSpeed || 1),
  );
  const dissolves = effect.meshes.map(({ dissolve }) => dissolveSeconds(dissolve) || stillMeshSeconds);
  return clamp(Math.max(...ends, ...dissolves), 0.1, longestPreview);
}

/** When the preview starts over. An effect that plays once is repeated after a breath. */
export function previewEnd(effect: Effect): number {
  const loops = allSystems(effect).some(({ system }) => system.main.loop);
  return loops ? longestPreview : Math.min(firstPassSeconds(effect) + 0.25, longestPreview);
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
