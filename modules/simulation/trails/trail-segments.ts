/** The kernels that turn per-particle trails into segments to draw, in world space and at the drawn moment. */
import { Struct, entriesIn, itemIndex, type Kernel, lookup, recordOf } from '../../../shaders/language/kernel';
import { lerp, reciprocal, saturate } from '../../../shaders/language/math';
import { bool, float, int } from '../../../shaders/language/scalars';
import { broadcast, vec4 } from '../../../shaders/language/vectors';
import type { DrawRecord } from '../../compiler/draw-record';
import type { Program } from '../../compiler/program';
import type { System } from '../../format/effect';
import { parameters, slot } from '../../stack/slots';
import { endListing, segmentRecord, tangentAt } from './segment-ends';
import {
  buffers,
  keptLooks,
  loadAge,
  loadEntry,
  loadPoint,
  loadTrail,
  point,
  pointWords,
  type Trail,
} from './trail-records';

const lag = parameters.float(slot.lag);

/** What all points of a trail share at the drawn moment. Parts lie in the order of their names, so `first` is word 0. */
const spanParts = {
  bounds: new Struct({ first: int(0), last: int(0), perMetre: float(0), width: float(0) }),
  color: vec4(broadcast(0), 0),
  tail: point,
  tip: point,
};
type Span = Struct<typeof spanParts & { whose: Struct<Pick<Trail, 'looks' | 'idLow' | 'idHigh'>> }>;
const spanOf = (system: System): Span =>
  new Struct({ ...spanParts, whose: new Struct({ looks: keptLooks(system), idLow: int(0), idHigh: int(0) }) });
export const spanWordsOf = (system: System): number => recordOf(spanOf(system)).length;

/** Over the trails, with the usual lookups. */
export function spanKernel({ stack }: Program): Kernel {
  const trail = loadTrail(stack.blueprint.system, buffers.trails, itemIndex());
  const { first, count, width, color, looks, idLow, idHigh } = trail;
  const oldest = loadPoint(first).parts;

  // The tip goes back to the drawn moment, and the tail on to where its lifetime ends.
  const tip = new Struct({
    position: trail.tip.parts.position.sub(trail.move.mul(lag)),
    distance: trail.tip.parts.distance.sub(trail.move.length().mul(lag)),
  });
  const next = count.atMost(2).select(tip, loadPoint(first.add(1))).parts;
  const behind = lag.mul(parameters.float(slot.speed));
  const [age, nextAge] = [0, 1].map((place) => loadAge(first.add(place)).sub(behind));
  const spent = saturate(age.sub(trail.lifetime).mul(reciprocal(age.sub(nextAge.max(0)).max(0))));
  const tail = new Struct({
    position: oldest.position.lerp(next.position, spent),
    distance: lerp(oldest.distance, next.distance, spent),
  });
  const perMetre = reciprocal(tip.parts.distance.sub(tail.parts.distance));
  const bounds = new Struct({ first, last: first.add(count).sub(1), perMetre, width });
  const record: Span = new Struct({
    bounds,
    color,
    tail,
    tip,
    whose: new Struct({ looks, idLow, idHigh }),
  });
  return {
    name: 'spans',
    appends: [{ mode: 'replace', layout: 'records', when: bool(true), values: recordOf(record) }],
  };
}

/** Over the points, with the spans as a lookup in place of the trails. Each but the last of a trail begins a segment. */
export function trailSegments({ stack }: Program): DrawRecord {
  const { system } = stack.blueprint;
  const { worldSpace, textureMode } = system.trails;
  const item = itemIndex();
  // What lies beyond either end of a trail, or of the stream, is read but not used.
  const around = lookup(buffers.points).plus(item.sub(1).mul(pointWords));
  const [older, own, younger] = [0, 1, 2].map((place) => around.load(point, place * pointWords));
  const span = lookup(buffers.trails).recordOfItem(entriesIn(buffers.trails), spanWordsOf(system));
  const { bounds, color, tail, tip, whose } = loadEntry(buffers.trails, spanOf(system), span).parts;
  const { first, last, perMetre, width } = bounds.parts;
  const begins = item.less(last);
  const [before, here, after] = [
    item.sub(1).greater(first).select(older, tail),
    item.greater(first).select(begins.select(own, tip), tail),
    item.add(1).less(last).select(younger, tip),
  ].map(({ parts }) => (worldSpace ? parts : { ...parts, position: stack.spaces.pointToWorld(parts.position) }));
  const { position, distance } = here;
  const metres = tip.parts.distance.sub(distance);
  const along = saturate(metres.mul(perMetre));
  const points = last.sub(item).toFloat();
  const u = {
    stretch: along,
    tile: metres,
    distributePerSegment: points.div(last.sub(first).max(1).toFloat()),
    repeatPerSegment: points,
    static: distance.neg(),
  }[textureMode];
  const tangent = tangentAt(before.position, position, after.position);
  return segmentRecord(endListing(stack, { ...whose.parts, width, color, position, along, u, tangent }, begins));
}
