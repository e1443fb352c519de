/** The streams of per-particle trails. Points lie trail by trail, oldest first, and are laid out afresh at each step. */
import type { Node } from '../../../shaders/language/graph';
import { type Address, Struct, entriesIn, lookup, recordOf } from '../../../shaders/language/kernel';
import { type Expression, Float, float, type Int, int } from '../../../shaders/language/scalars';
import { broadcast, vec4 } from '../../../shaders/language/vectors';
import { keptLooksOf } from '../../compiler/trail-segment';
import type { System } from '../../format/effect';
import type { Look } from '../../stack/look';

/** `distance` runs along the trail from where it began. */
export const point = new Struct({ position: broadcast(0), distance: float(0) });
export type Point = typeof point;

/**
 * The lookups of a job over trails. Each point's age, in steps, is in a stream of its own, since moving points through
 * memory is much of what trails cost, and a fifth word would make a record eight.
 */
export const buffers = { trails: 1, points: 2, ages: 3 };

/** After word 0, which holds the count and then the place of the first point. Parts lie in the order of their names. */
const trailParts = {
  /** Its points are `kept` old ones, or else `standing`; and then, if its particle moved, `tip`. All but that have `aged`. */
  carried: new Struct({ aged: float(0), from: int(0), kept: int(0) }),
  idLow: int(0),
  idHigh: int(0),
  teleports: int(0),
  /** None, or at least two. */
  count: int(0),
  /** The point before the tip. With it here, a step need not read the points. */
  standing: point,
  standingAge: float(0),
  tip: point,
  /** Of the tip, in the last step. */
  move: broadcast(0),
  isOrphan: int(0),
  lifetime: float(0),
  width: float(0),
  color: vec4(broadcast(0), 0),
};
export type Trail = typeof trailParts & { looks: Looks };

/** The numbers that the trail's material takes from its particle. Most trails have none. */
export class Looks implements Expression<Looks> {
  constructor(readonly numbers: readonly Float[]) {}

  nodes(): Node[] {
    return this.numbers.map(({ node }) => node);
  }
  withNodes(nodes: readonly Node[]): Looks {
    return new Looks(nodes.map((node) => new Float(node)));
  }
}

/** With no particle they are zeros, which give a struct its shape. */
export function keptLooks(system: System, look?: Look): Looks {
  const paths = keptLooksOf(system);
  const sample = system.trailMaterial.enabled ? look?.trailMaterial : look?.material;
  return new Looks(sample?.(paths) ?? paths.map(() => float(0)));
}

export const trailOf = (system: System): Struct<Trail> => new Struct({ ...trailParts, looks: keptLooks(system) });

export const pointWords = recordOf(point).length;
export const trailWordsOf = (system: System): number => recordOf(int(0), trailOf(system)).length;

/** Lanes past the last item have any index at all, so every read is held inside the stream. */
export function entryAt(buffer: number, words: number, index: Int): Address {
  return lookup(buffer).plus(index.min(entriesIn(buffer).sub(1)).max(0).mul(words));
}

export function loadEntry<T extends Expression<T>>(buffer: number, shape: T, index: Int): T {
  return entryAt(buffer, recordOf(shape).length, index).load(shape);
}

export const loadPoint = (index: Int): Point => loadEntry(buffers.points, point, index);
export const loadAge = (index: Int): Float => entryAt(buffers.ages, 1, index).float();

export function loadTrail(system: System, buffer: number, index: Int): Trail & { first: Int } {
  const at = entryAt(buffer, trailWordsOf(system), index);
  return { ...at.load(trailOf(system), 1).parts, first: at.int() };
}
