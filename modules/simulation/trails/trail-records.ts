/** The streams of per-particle trails. Points lie trail by trail, oldest first, and are laid out afresh at each step. */
import { type Address, Struct, entriesIn, lookup, recordOf } from '../../../shaders/language/kernel';
import { type Expression, type Float, float, type Int, int } from '../../../shaders/language/scalars';
import { broadcast, type Vec2, vec4 } from '../../../shaders/language/vectors';
import type { Look } from '../../stack/look';

/** Ages are in steps. `distance` runs along the trail from where it began. */
export const point = new Struct({ position: broadcast(0), age: float(0), distance: float(0), trail: int(0) });
export type Point = (typeof point)['parts'];

/** After word 0, which holds the count and then the place of the first point. */
export const trail = new Struct({
  idLow: int(0),
  idHigh: int(0),
  teleports: int(0),
  /** None, or at least two. */
  count: int(0),
  /** Its points are `kept` old ones from `keptFrom`, or else `start`; and then, if its particle moved, `tip`. */
  kept: int(0),
  keptFrom: int(0),
  start: broadcast(0),
  startAge: float(0),
  tip: broadcast(0),
  tipDistance: float(0),
  /** Of the tip, in the last step. */
  move: broadcast(0),
  isOrphan: int(0),
  lifetime: float(0),
  width: float(0),
  color: vec4(broadcast(0), 0),
  dissolved: float(0),
});
export type Trail = (typeof trail)['parts'];

export function dissolvedOf({ trailMaterial, material }: Look): Float {
  return ((trailMaterial ?? material)?.dissolve as Vec2 | undefined)?.x ?? float(0);
}

export const pointWords = recordOf(point).length;
export const trailWords = recordOf(int(0), trail).length;

/** Lanes past the last item have any index at all, so every read is held inside the stream. */
export function entryAt(buffer: number, words: number, index: Int): Address {
  return lookup(buffer).plus(index.min(entriesIn(buffer).sub(1)).max(0).mul(words));
}

export function loadEntry<T extends Expression<T>>(buffer: number, shape: T, index: Int): T {
  return entryAt(buffer, recordOf(shape).length, index).load(shape);
}

export function loadTrail(buffer: number, index: Int): Trail & { first: Int } {
  const at = entryAt(buffer, trailWords, index);
  return { ...at.load(trail, 1).parts, first: at.int() };
}
