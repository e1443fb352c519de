/** The kernels that turn trails and ribbons into segments to draw, in world space and at the drawn moment. */
import { Struct, entriesIn, itemIndex, type Kernel, lookup, recordOf } from '../../../shaders/language/kernel';
import { lerp, reciprocal, saturate } from '../../../shaders/language/math';
import { bool, type Bool, type Float, float, type Int, int } from '../../../shaders/language/scalars';
import { broadcast, type Vec3, vec4, type Vec4 } from '../../../shaders/language/vectors';
import { memoized } from '../../base/memoized';
import { idHigh, idLow, ParticleState } from '../../stack/attributes';
import { type BoundStack, randomOf } from '../../compiler/bound-stack';
import { type DrawRecord, inCells } from '../../compiler/draw-record';
import { joined, type Listing, listing, packed } from '../../compiler/listing';
import { momentOf } from '../../compiler/moment';
import { instanceScale, instanceTint, origin } from '../../compiler/present';
import type { Program } from '../../compiler/program';
import { parameters, slot } from '../../stack/slots';
import { teleportsAtBirth } from '../../compiler/trail-marks';
import { dissolvesTrails } from '../../compiler/trail-segment';
import { dissolvedOf, loadEntry, loadTrail, point, type Point, pointWords } from './trail-records';

const lag = parameters.float(slot.lag);
const anyTime = { life: float(0), loopPhase: float(0) };

interface End {
  position: Vec3;
  /** Shared with the next segment, so that the two meet edge to edge. */
  tangent: Vec3;
  /** From 0 at the head to 1 at the tail. */
  along: Float;
  u: Float;
  width: Float;
  color: Vec4;
  dissolved: Float;
  idLow: Int;
  idHigh: Int;
}

function ownerOf(end: End): ParticleState {
  const owner = new ParticleState();
  owner.set(idLow, end.idLow);
  owner.set(idHigh, end.idHigh);
  return owner;
}

/** One end of a segment. The next record is its other end, where a segment `begins`. */
function endListing(stack: BoundStack, end: End, begins: Bool): Listing<string> {
  const { system } = stack.blueprint;
  const inputs = stack.inputsOf('trails', ownerOf(end), anyTime)!;
  const { widthOverTrail, colorOverTrail, textureScale } = inputs;
  const { tangent, along } = end;
  // A particle's size has the instance's scale in it already.
  const scaled = end.width.mul(inputs.sizeAffectsWidth ? 1 : instanceScale);
  // The pattern must run on unbroken from one particle of a ribbon to the next.
  const seed = system.trails.mode === 'perParticle' ? randomOf(ownerOf(end), 'trails.pattern') : float(0);
  const parts = {
    width: packed('rough', scaled.mul(widthOverTrail.at(along)).max(0)),
    place: end.position.add(origin),
    tangent: packed('signed', tangent.mul(float(1).div(tangent.abs().largest().max(1e-6)))),
    u: end.u.mul(textureScale),
    tint: packed('shares', end.color.mul(colorOverTrail.at(along)).map(saturate).mul(instanceTint)),
    dissolved: dissolvesTrails(system) ? joined(end.dissolved, seed) : undefined,
  };
  return inCells(listing<string>('segments', parts), begins);
}

/** Writes these ends one after the other. */
function segmentRecord(...ends: Listing<string>[]): DrawRecord {
  const [{ kernel, words, parts }] = ends;
  const values = ends.flatMap((end) => end.kernel.appends[0].values);
  const ofHead = parts.map((part) => ({
    ...part,
    name: `head ${part.name}`,
    words: part.words.map((word) => word + words),
  }));
  return {
    kernel: { ...kernel, appends: [{ ...kernel.appends[0], values }] },
    words: values.length,
    parts: [...parts, ...ofHead],
    axes: 'view',
    isShared: true,
    shadingParts: ['dissolve'],
  };
}

function tangentAt(before: Vec3, here: Vec3, after: Vec3): Vec3 {
  return here.sub(before).unit().add(after.sub(here).unit());
}

const mark = new Struct({ position: broadcast(0), distance: float(0) });

/** What all points of a trail share at the drawn moment. Parts lie in the order of their names. */
const span = new Struct({
  bounds: new Struct({ first: int(0), last: int(0), perMetre: float(0), width: float(0) }),
  color: vec4(broadcast(0), 0),
  tail: mark,
  tip: mark,
  whose: new Struct({ dissolved: float(0), idLow: int(0), idHigh: int(0) }),
});
export const spanWords = recordOf(span).length;

/** Over the trails, with the trails and the points as lookups. */
export function spanKernel(): Kernel {
  const trail = loadTrail(1, itemIndex());
  const { first, count, width, color, dissolved, idLow, idHigh } = trail;
  const [oldest, second] = [0, 1].map((place) => loadEntry(2, point, first.add(place)).parts);

  // The tip goes back to the drawn moment, and the tail on to where its lifetime ends.
  const tip = new Struct({
    position: trail.tip.sub(trail.move.mul(lag)),
    distance: trail.tipDistance.sub(trail.move.length().mul(lag)),
  });
  const next = count.atMost(2).select(tip, markOf(second)).parts;
  const behind = lag.mul(parameters.float(slot.speed));
  const age = oldest.age.sub(behind);
  const spent = saturate(age.sub(trail.lifetime).mul(reciprocal(age.sub(second.age.sub(behind).max(0)).max(0))));
  const tail = new Struct({
    position: oldest.position.lerp(next.position, spent),
    distance: lerp(oldest.distance, next.distance, spent),
  });
  const perMetre = reciprocal(tip.parts.distance.sub(tail.parts.distance));
  const bounds = new Struct({ first, last: first.add(count).sub(1), perMetre, width });
  const record: typeof span = new Struct({ bounds, color, tail, tip, whose: new Struct({ dissolved, idLow, idHigh }) });
  return {
    name: 'spans',
    appends: [{ mode: 'replace', layout: 'records', when: bool(true), values: recordOf(record) }],
  };
}

function markOf({ position, distance }: Point): typeof mark {
  return new Struct({ position, distance });
}

/** Over the points, with the spans and the points as lookups. Each but the last of a trail begins a segment. */
function trailSegments({ stack }: Program): DrawRecord {
  const { worldSpace, textureMode } = stack.blueprint.system.trails;
  const item = itemIndex();
  // What lies beyond either end of a trail, or of the stream, is read but not used.
  const around = lookup(2).plus(item.sub(1).mul(pointWords));
  const [older, own, younger] = [0, 1, 2].map((place) => around.load(point, place * pointWords).parts);
  const { bounds, color, tail, tip, whose } = loadEntry(1, span, own.trail).parts;
  const { first, last, perMetre, width } = bounds.parts;
  const begins = item.less(last);
  const [before, here, after] = [
    item.sub(1).greater(first).select(markOf(older), tail),
    item.greater(first).select(begins.select(markOf(own), tip), tail),
    item.add(1).less(last).select(markOf(younger), tip),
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

const knot = new Struct({
  position: broadcast(0),
  width: float(0),
  color: vec4(broadcast(0), 0),
  dissolved: float(0),
  idLow: int(0),
  idHigh: int(0),
  teleports: int(0),
});
export const knotWords = recordOf(knot).length;

/** Over the particles: each as a knot of its ribbon. */
export function knotKernel({ stack, layout }: Program): Kernel {
  const state = layout.load();
  const { time, look, position } = momentOf(stack, state, lag);
  const inputs = stack.inputsOf('trails', state, time)!;
  const record: typeof knot = new Struct({
    position: stack.spaces.pointToWorld(position),
    width: inputs.sizeAffectsWidth ? look.size.x : float(1),
    color: inputs.colorOverLifetime.overLife().mul(inputs.inheritParticleColor ? look.color : vec4(broadcast(1), 1)),
    dissolved: dissolvedOf(look),
    idLow: state.get(idLow),
    idHigh: state.get(idHigh),
    teleports: state.get(teleportsAtBirth),
  });
  return {
    name: 'knots',
    appends: [{ mode: 'replace', layout: 'records', when: bool(true), values: recordOf(record) }],
  };
}

/** Over the knots, which are also its lookup: each joins the next younger one of its ribbon. */
function ribbonSegments({ stack }: Program): DrawRecord {
  const {
    ribbonCount,
    attachRibbonsToTransform: attached,
    textureMode,
  } = stack.inputsOf('trails', new ParticleState(), anyTime)!;
  const own = loadEntry(1, knot, itemIndex());
  const teleportsNow = stack.spaces.simulation === 'local' ? int(0) : parameters.int(slot.teleports);
  const emitter = new Struct({ ...own.parts, position: stack.spaces.emitter.position, teleports: teleportsNow });
  const neighbour = (ribbonSteps: number): { isJoined: Bool; knot: typeof knot } => {
    const index = itemIndex().add(ribbonCount.mul(ribbonSteps));
    const isParticle = index.less(entriesIn(1));
    const found = attached ? isParticle.select(loadEntry(1, knot, index), emitter) : loadEntry(1, knot, index);
    const isJoined = index
      .atLeast(0)
      .and(attached ? bool(true) : isParticle)
      .and(found.parts.teleports.equals(own.parts.teleports));
    return { isJoined, knot: found };
  };
  const [older, younger, beyond] = [-1, 1, 2].map(neighbour);
  const other = younger.isJoined.select(younger.knot, own);
  const knots = [older.isJoined.select(older.knot, own), own, other, beyond.isJoined.select(beyond.knot, other)].map(
    ({ parts }) => parts,
  );

  const inRibbon = (particles: Int): Float => particles.toFloat().add(0.5).div(ribbonCount.toFloat()).floor();
  const toHead = inRibbon(entriesIn(1).sub(1).sub(itemIndex())).add(Number(attached));
  const segments = toHead.add(inRibbon(itemIndex())).max(1);
  const ends = [1, 2].map((i): End => {
    const fromHead = toHead.sub(i - 1);
    const along = saturate(fromHead.div(segments));
    const u = textureMode === 'stretch' || textureMode === 'distributePerSegment' ? along : fromHead;
    return {
      ...knots[i],
      along,
      u,
      tangent: tangentAt(knots[i - 1].position, knots[i].position, knots[i + 1].position),
    };
  });
  return segmentRecord(endListing(stack, ends[0], younger.isJoined), endListing(stack, ends[1], bool(false)));
}

export const segmentRecordOf = memoized((program: Program) =>
  (program.stack.blueprint.system.trails.mode === 'perParticle' ? trailSegments : ribbonSegments)(program),
);
