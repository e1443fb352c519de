import type { LoopRange } from '../viewport/preview/timing';
import { clamp } from '../ui/numbers';

export type RangePiece = 'start' | 'end' | 'whole';

/** Keeps it on a ruler of `length` seconds. An end stops `step` short of the other, and the whole keeps its length. */
export function movedRange(range: LoopRange, piece: RangePiece, by: number, length: number, step: number): LoopRange {
  const { start, end } = range;
  if (piece === 'start') return { start: clamp(start + by, 0, end - step), end };
  if (piece === 'end') return { start, end: clamp(end + by, start + step, length) };
  const shift = clamp(by, -start, Math.max(length - end, 0));
  return { start: start + shift, end: end + shift };
}
