/** Tests of a moving ball against the colliders that `feedColliders` lays out. Everything is in world space. */
import { type Address, Struct, repeat } from '../../../shaders/language/kernel';
import { reciprocal } from '../../../shaders/language/math';
import { againstAxes, alongAxes, type Axes } from '../../../shaders/language/rotations';
import { bool, type Bool, type Expression, type Float, float, type Int, int } from '../../../shaders/language/scalars';
import { broadcast, vec3, type Vec3 } from '../../../shaders/language/vectors';
import { entry, header, kinds, motion } from './collider-table';
import { isNearGround, sweepGround } from './ground';

/** Metres that a particle may have sunk into a surface and still be held by it. */
const grip = 1e-3;

/** The colliders, as one particle meets them. */
export interface Scene {
  readonly hostInputs: Address;
  readonly meetsMovers: boolean;
  /** What `feedGround` wrote, for kernels that meet a height field. */
  readonly ground?: Address;
  /** Where the particle began the step. For it, a collider that turns moves straight, as its point there does. */
  readonly start: Vec3;
  /** The share of the step that is still to come, at whose end the colliders stand where `hostInputs` has them. */
  readonly share: Float;
}

const motionAt = ({ hostInputs }: Scene, collider: Int): Address =>
  hostInputs.plus(hostInputs.float(header.motions).toInt().add(collider.mul(motion.words)));

/** How far a collider's change of size takes its surface along that surface's normal, over the whole step. */
export function growthAlong(scene: Scene, collider: Int, normal: Vec3): Float {
  const at = motionAt(scene, collider);
  const placed = scene.hostInputs.plus(at.float(motion.entry).toInt());
  const [x, y, z] = [3, 6, 9].map((word) => placed.load(broadcast(0), word));
  const own = againstAxes([x, y, z], normal);
  return own.mul(own).dot(at.load(broadcast(0), motion.growth));
}

/** `move` is that of the collider's point where the particle began, over the whole step. */
export function motionOf(scene: Scene, collider: Int): { move: Vec3; moves: Bool; isPlane: Bool } {
  const at = motionAt(scene, collider);
  const [x, y, z, from, shift] = [0, 3, 6, motion.from, motion.shift].map((word) => at.load(broadcast(0), word));
  return {
    move: alongAxes([x, y, z], scene.start.sub(from)).add(shift),
    moves: at.float(motion.moves).greater(0),
    isPlane: at.float(motion.isPlane).greater(0),
  };
}

/** In a collider's own axes. */
interface Path {
  start: Vec3;
  move: Vec3;
  radius: Float;
  /** At least as far as the collider moves meanwhile. */
  travel: Float;
  /** A box's half sizes; a capsule's radius and half length. */
  measures: Vec3;
}

interface Touch {
  touches: Bool;
  /** Of the move. */
  share: Float;
  normal: Vec3;
  /** How far the ball already reaches into the surface, if it starts so. */
  depth: Float;
}

interface Kind {
  sweep(path: Path): Touch;
  /** From the surface, negative inside. */
  distance(point: Vec3, measures: Vec3): Float;
  /** The move of the surface that is nearest to a point, as it grows to its measures. */
  grown?(point: Vec3, measures: Vec3, growth: Vec3): Vec3;
}

const plane: Kind = {
  sweep({ start, move, radius }) {
    const gap = start.y.sub(radius);
    const touches = gap.add(move.y).less(0).and(move.y.atMost(0));
    return { touches, share: gap.max(0).mul(reciprocal(move.y.neg())), normal: vec3(0, 1, 0), depth: gap.neg().max(0) };
  },
  distance: (point) => point.y,
};

const signs = (vector: Vec3): Vec3 => vector.map((part) => part.less(0).select(float(-1), float(1)));

function largestAxis(vector: Vec3): Vec3 {
  const isLargest = (part: Float): Bool => part.equals(vector.largest());
  return isLargest(vector.x).select(vec3(1, 0, 0), isLargest(vector.y).select(vec3(0, 1, 0), vec3(0, 0, 1)));
}

const beyondFaces = (point: Vec3, halfSizes: Vec3): Vec3 => point.map((part) => part.abs()).sub(halfSizes);

/** The ball is taken as a cube, so it meets corners a little early. One that overlaps already meets the nearest face. */
const box: Kind = {
  sweep({ start, move, radius, travel, measures }) {
    const reach = measures.add(radius);
    const heading = signs(move);
    const pace = move.map((part) => float(1).div(part.abs().max(1e-12)));
    const toNear = start.mul(heading).mul(-1).sub(reach);
    const entries = toNear.mul(pace);
    const entered = entries.largest();
    const exit = toNear.add(reach.mul(2)).mul(pace).mul(-1).largest().neg();

    const beyond = beyondFaces(start, reach);
    const depth = beyond.largest().neg();
    const overlaps = depth.greater(0);
    const normal = overlaps.select(largestAxis(beyond).mul(signs(start)), largestAxis(entries).mul(heading).mul(-1));
    const presses = overlaps.and(move.dot(normal).atMost(0)).and(depth.atMost(radius.add(grip).add(travel)));
    const arrives = overlaps
      .not()
      .and(entered.atLeast(0))
      .and(entered.atMost(exit.min(1)));
    return { touches: presses.or(arrives), share: entered.max(0), normal, depth: depth.max(0) };
  },
  // As a cube too, or a ball near an edge would be swept into a trigger that it is never inside.
  distance: (point, measures) => beyondFaces(point, measures).largest(),
  grown: (point, _, growth) => signs(point).mul(growth),
};

/** When a line first comes within `reach` of the origin, or 0 if it starts so. */
function approach(start: Vec3, move: Vec3, reach: Float): { share: Float; reaches: Bool } {
  const perMove = reciprocal(move.dot(move));
  const nearest = start.dot(move).neg().mul(perMove);
  const miss = start.add(move.mul(nearest));
  const room = reach.mul(reach).sub(miss.dot(miss));
  return {
    share: nearest.sub(room.max(0).mul(perMove).sqrt()).max(0),
    reaches: room.atLeast(0).and(nearest.greater(0)),
  };
}

function fromAxis(point: Vec3, height: Float, halfLength: Float): Vec3 {
  return point.sub(vec3(0, height.min(halfLength).max(halfLength.neg()), 0));
}

/** Where the path meets the endless cylinder picks the one ball along the axis that it can hit. */
const capsule: Kind = {
  sweep({ start, move, radius, travel, measures }) {
    const reach = measures.x.add(radius);
    const across = vec3(1, 0, 1);
    const height = start.y.add(move.y.mul(approach(start.mul(across), move.mul(across), reach).share));
    const offset = fromAxis(start, height, measures.y);
    const { share, reaches } = approach(offset, move, reach);
    const depth = reach.sub(offset.length());
    const touches = reaches.and(share.atMost(1)).and(depth.atMost(radius.add(grip).add(travel)));
    return { touches, share, normal: offset.add(move.mul(share)).unit(), depth: depth.max(0) };
  },
  distance: (point, measures) => fromAxis(point, point.y, measures.y).length().sub(measures.x),
  grown(point, measures, growth) {
    const longer = growth.y.sub(growth.x);
    const out = fromAxis(point, point.y, measures.y.sub(longer)).unit();
    return out.mul(growth.x).add(vec3(0, out.y.mul(reciprocal(out.y.abs())).mul(longer), 0));
  },
};

interface Placed {
  kind: Kind;
  center: Vec3;
  axes: Axes;
  measures: Vec3;
  number: Int;
}

function overColliders<T extends Expression<T>>(
  hostInputs: Address,
  initial: T,
  visit: (state: T, collider: Placed) => T,
): T {
  let first = int(0);
  return kinds.reduce((state, name, k) => {
    const [count, from] = [hostInputs.float(k).toInt(), first];
    first = first.add(count);
    return repeat(count, state, (inner, index) => {
      const at = hostInputs.plus(from.add(index).mul(entry.words)).plus(header.words);
      const [center, x, y, z, measures] = [0, 3, 6, 9, 12].map((word) => at.load(broadcast(0), word));
      const number = at.float(entry.number).toInt();
      return visit(inner, { kind: { plane, box, capsule }[name], center, axes: [x, y, z], measures, number });
    });
  }, initial);
}

const sumOfSizes = (vector: Vec3): Float => vector.x.abs().add(vector.y.abs()).add(vector.z.abs());

function pathPast(
  scene: Scene,
  { kind, center, axes, measures, number }: Placed,
  start: Vec3,
  move: Vec3,
  radius: Float,
): Path {
  const ahead = scene.meetsMovers ? motionOf(scene, number).move.mul(scene.share) : broadcast(0);
  const path = {
    start: againstAxes(axes, start.sub(center).add(ahead)),
    move: againstAxes(axes, move.sub(ahead)),
    radius,
    travel: scene.meetsMovers ? sumOfSizes(ahead) : float(0),
    measures,
  };
  if (!scene.meetsMovers || !kind.grown) return path;
  const growth = motionAt(scene, number).load(broadcast(0), motion.growth).mul(scene.share);
  const grown = kind.grown(path.start, measures, growth);
  return {
    ...path,
    start: path.start.add(grown),
    move: path.move.sub(grown),
    travel: path.travel.add(sumOfSizes(grown)),
  };
}

export interface Hit {
  /** Of the move; above 1 if nothing is hit. */
  share: Float;
  normal: Vec3;
  depth: Float;
  collider: Int;
}

/** The first surface that a ball meets from outside. One whose centre starts within a solid leaves it freely. */
export function sweep(scene: Scene, start: Vec3, move: Vec3, radius: Float): Hit {
  const nothing = new Struct<Hit>({ share: float(2), normal: broadcast(0), depth: float(0), collider: int(-1) });
  const first = scene.ground
    ? new Struct<Hit>({ ...sweepGround(scene.ground, start, move, radius), collider: int(-1) })
    : nothing;
  return overColliders(scene.hostInputs, first, (best, collider) => {
    const { kind, axes, number } = collider;
    const { touches, share, normal, depth } = kind.sweep(pathPast(scene, collider, start, move, radius));
    const hit = new Struct<Hit>({ share, normal: alongAxes(axes, normal), depth, collider: number });
    return touches.and(share.less(best.parts.share)).select(hit, best);
  }).parts;
}

/** Whether a ball could touch anything within a move. It is far cheaper than a sweep, and never wrongly says no. */
export function isNear(scene: Scene, start: Vec3, move: Vec3, radius: Float): Bool {
  const reach = sumOfSizes(move).add(radius).add(grip);
  const isLow = scene.ground ? isNearGround(scene.ground, start, move, radius) : bool(false);
  return overColliders(scene.hostInputs, isLow, (found, collider) => {
    const { kind, measures } = collider;
    const path = pathPast(scene, collider, start, move, radius);
    // A plane's own test is as cheap, and lets go of what has just bounced.
    return found.or(
      kind === plane ? plane.sweep(path).touches : kind.distance(path.start, measures).atMost(reach.add(path.travel)),
    );
  });
}

/** The number of a collider that a ball overlaps, or −1. */
export function overlapped(hostInputs: Address, point: Vec3, radius: Float): Int {
  return overColliders(hostInputs, int(-1), (found, { kind, center, axes, measures, number }) =>
    kind
      .distance(againstAxes(axes, point.sub(center)), measures)
      .atMost(radius)
      .select(number, found),
  );
}
