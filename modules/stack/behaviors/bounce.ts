/** A particle's move through one step, bouncing off the colliders in its way. Everything is in world space. */
import { Struct, onlyWhere, repeat } from '../../../shaders/language/kernel';
import { power, reciprocal, saturate } from '../../../shaders/language/math';
import { bool, type Bool, type Float, float, int } from '../../../shaders/language/scalars';
import { broadcast, type Vec3 } from '../../../shaders/language/vectors';
import { growthAlong, type Hit, motionOf, type Scene, sweep } from './colliders';
import { ticksPerStep } from '../ticks';

/** The first hit. Its share of the move is above 1 until there is one, and it counts as `weight` hits. */
export const noHit = new Struct({
  share: float(2),
  place: broadcast(0),
  normal: broadcast(0),
  collider: int(-1),
  weight: float(1),
});

/** What only moving colliders need. */
const untouched = new Struct({
  /** The normal of the last surface, and how far that moves along it in a step. */
  wall: broadcast(0),
  wallPace: float(0),
  /** A surface has pushed it along, and given it no speed. */
  isShoved: bool(false),
});

type Travel = Struct<{
  position: Vec3;
  move: Vec3;
  velocity: Vec3;
  /** The share of the step that is still to come. */
  left: Float;
  first: typeof noHit;
  /** Empty among still colliders, since a loop pays for all of its state. */
  contact: typeof untouched;
}>;

const noContact = new Struct({} as (typeof untouched)['parts']);

export interface Ball {
  readonly radius: Float;
  /** The share of all speed that a hit leaves. */
  readonly kept: Float;
  readonly bounce: Float;
  readonly friction?: Float;
  /** The velocity that this step's forces gave it, and the change in its total velocity since the last step. */
  readonly gained: Vec3;
  readonly pressed: Vec3;
  /** How far the space that it rides on takes it in a whole step. */
  readonly carried: Vec3;
  readonly stepsPerSecond: Float;
  readonly isRetimed: boolean;
}

/** Enough to slide along a floor into a wall. What is left of the step after that is dropped. */
const sweepsPerStep = 3;
/** Metres between a particle and the surface it has hit, so that rounding never leaves it inside. */
const skin = 1e-4;

/** The share of the speed into a surface that comes from a change of velocity. */
function freshShare(velocity: Vec3, change: Vec3, normal: Vec3): Float {
  return saturate(change.dot(normal).mul(reciprocal(velocity.dot(normal))));
}

/** A particle rests if the forces of a tick, or of a longer step, gave it 0.4 of its speed into the surface. */
function isResting(fresh: Float): Bool {
  return fresh.atLeast(ticksPerStep.min(1).mul(0.4));
}

export function restsOn(normal: Vec3, velocity: Vec3, { pressed }: Ball): Bool {
  return isResting(freshShare(velocity, pressed, normal));
}

/**
 * How much of the speed into a surface is there to bounce. A step adds its forces all at its start, so an early hit has
 * speed that it has not yet earned and a late one lacks some. Left so, small bounces feed themselves and never end.
 */
function earnedShare(fresh: Float, shareOfMove: Float): Float {
  return isResting(fresh).select(float(0), fresh.mul(shareOfMove.mul(2).sub(1)).add(1));
}

/** An impact is one hit, and lasting contact is one for each tick. Returns what they leave of the speed and the move. */
function costOf(
  { kept, isRetimed }: Ball,
  fresh: Float,
  rebound: Float,
  left: Float,
): Record<'weight' | 'kept' | 'keptMove', Float> {
  if (!isRetimed) return { weight: float(1), kept, keptMove: kept };
  // The forces took 1 / fresh steps to build up the speed, so that long ago was the last hit.
  const sinceLast = ticksPerStep.div(fresh.max(1e-9)).min(1);
  const stays = rebound.equals(0).and(fresh.greater(0));
  const weight = ticksPerStep.less(1).select(sinceLast, stays.select(ticksPerStep.sub(1).mul(left).add(1), float(1)));
  const all = weight.equals(1).select(kept, power(kept.max(0), weight));
  // The mean of kept¹ … keptʷ, over the ticks of the move.
  const mean = kept.mul(float(1).sub(all)).mul(reciprocal(weight.mul(float(1).sub(kept))));
  return { weight, kept: all, keptMove: kept.greater(0.999).or(weight.equals(1)).select(all, mean) };
}

/** A surface's move in a whole step, its velocity against the particle's space, and how much of that it passes on. */
function surfaceOf(scene: Scene, { collider, normal }: Hit, ball: Ball): Record<'move' | 'velocity' | 'given', Vec3> {
  if (!scene.meetsMovers) return { move: broadcast(0), velocity: broadcast(0), given: broadcast(0) };
  const { move, isPlane, ...motion } = motionOf(scene, collider.max(0));
  const moves = scene.ground ? motion.moves.and(collider.atLeast(0)) : motion.moves;
  const growth = normal.mul(growthAlong(scene, collider.max(0), normal));
  const relative = moves.select(move.add(growth).sub(ball.carried), broadcast(0));
  // A plane that slides within itself stays the same plane.
  const felt = isPlane.select(normal.mul(relative.dot(normal)), relative);
  const velocity = felt.mul(ball.stepsPerSecond);
  const withheld = ball.bounce.equals(0).select(velocity.dot(normal).max(0), float(0));
  return {
    move: moves.select(felt.add(ball.carried), broadcast(0)),
    velocity,
    given: velocity.sub(normal.mul(withheld)),
  };
}

/** Between a moving surface and another, it goes along the crease, where it would otherwise run out of sweeps. */
function alongCrease(
  move: Vec3,
  left: Float,
  last: (typeof untouched)['parts'],
  { wall, wallPace }: typeof last,
): Vec3 {
  const out = last.wall.sub(wall.mul(last.wall.dot(wall)));
  const lack = last.wallPace.mul(left).sub(move.dot(last.wall)).max(0);
  const isSqueezed = wallPace.abs().add(last.wallPace.abs()).greater(0);
  return move.add(out.mul(isSqueezed.select(lack.div(out.dot(out).max(0.02)), float(0))));
}

/**
 * Two surfaces that hold a particle in a groove bear its weight together. Met in turn, each would push it a little up the
 * other, and it would never rest. Returns the way across the groove, per unit along the first normal, or else zero.
 */
function acrossGroove(first: Vec3, second: Vec3, velocity: Vec3, { pressed }: Ball): Vec3 {
  const out = first.sub(second.mul(first.dot(second)));
  const width = out.dot(out);
  const isHeld = width.greater(0.01).and(velocity.dot(first).abs().less(pressed.dot(first).mul(width).mul(-2)));
  return out.mul(isHeld.select(reciprocal(width), float(0)));
}

const alongSurface = (vector: Vec3, normal: Vec3): Vec3 => vector.sub(normal.mul(vector.dot(normal)));

/** The share of the speed along a surface that friction takes: `grip` times the speed into it, and no more than all. */
function rubbedShare(approach: Vec3, normal: Vec3, grip: Float): Float {
  const [taken, along] = [approach.dot(normal).neg().max(0).mul(grip), alongSurface(approach, normal).length()];
  return taken.atLeast(along).select(float(1), taken.mul(reciprocal(along)));
}

function bounced(scene: Scene, { parts: now }: Travel, hit: Hit, ball: Ball): Travel {
  const { share, normal, depth, collider } = hit;
  const left = now.left.mul(float(1).sub(share));
  const { move: surfaceMove, velocity: surfaceVelocity, given } = surfaceOf(scene, hit, ball);
  const approach = now.velocity.sub(surfaceVelocity);
  // A surface that it has met in this step has turned the forces along itself.
  const firstNormal = now.first.parts.normal;
  const gained = ball.gained.sub(firstNormal.mul(ball.gained.dot(firstNormal).min(0)));
  const rebound = ball.bounce.mul(earnedShare(freshShare(approach, gained, normal), share));
  const { weight, kept, keptMove } = costOf(ball, freshShare(approach, ball.pressed, normal), rebound, left);
  const rubbed = ball.friction && rubbedShare(approach, normal, ball.friction.mul(rebound.add(1)));
  const reflect = (vector: Vec3, surface: Vec3, factor: Float): Vec3 => {
    const relative = vector.sub(surface);
    const reflected = relative.sub(normal.mul(relative.dot(normal).min(0).mul(rebound.add(1))));
    return (rubbed ? reflected.sub(alongSurface(relative, normal).mul(rubbed)) : reflected).mul(factor).add(surface);
  };
  const reached = now.position.add(now.move.mul(share)).add(normal.mul(depth.add(skin)));
  // On a slope, falling through the skin and being put back on it would make it creep.
  const isHeld = rubbed?.equals(1).and(
    reached
      .sub(now.position)
      .length()
      .less(5 * skin),
  );
  const place = isHeld?.select(reached.sub(alongSurface(reached.sub(now.position), normal)), reached) ?? reached;
  const velocity = reflect(now.velocity, given, kept);
  const move = reflect(now.move.mul(float(1).sub(share)), surfaceMove.mul(left), keptMove);
  const isStill = scene.meetsMovers
    ? now.contact.parts.wallPace.equals(0).and(surfaceMove.dot(normal).equals(0))
    : bool(true);
  const isSecond = share.atMost(1).and(now.first.parts.share.atMost(1));
  const settled = onlyWhere(
    isSecond.and(isStill).and(rebound.equals(0)),
    new Struct({ move, velocity }),
    ({ parts }) => {
      const across = acrossGroove(firstNormal, normal, parts.velocity, ball);
      const along = (vector: Vec3): Vec3 => vector.sub(across.mul(vector.dot(firstNormal)));
      return new Struct({ move: along(parts.move), velocity: along(parts.velocity) });
    },
  );
  const after = {
    ...{ position: place, left, contact: noContact },
    ...settled.parts,
    first: now.first.parts.share.atMost(1).select(now.first, new Struct({ share, place, normal, collider, weight })),
  };
  if (!scene.meetsMovers) return new Struct(after);
  const last = now.contact.parts;
  const isShoved = last.isShoved.or(surfaceVelocity.sub(given).dot(normal).greater(1e-3));
  const contact = new Struct({ wall: normal, wallPace: surfaceMove.dot(normal), isShoved });
  return new Struct({ ...after, contact, move: alongCrease(after.move, left, last, contact.parts) });
}

export function fly(scene: Scene, position: Vec3, move: Vec3, velocity: Vec3, ball: Ball): Travel['parts'] {
  const contact = scene.meetsMovers ? untouched : noContact;
  const start: Travel = new Struct({ position, move, velocity, left: scene.share, first: noHit, contact });
  return repeat(
    int(sweepsPerStep),
    new Struct({ travel: start, isMoving: bool(true) }),
    ({ parts: { travel, isMoving } }) => {
      const now = travel.parts;
      const found = sweep({ ...scene, share: now.left }, now.position, now.move, ball.radius);
      const hits = isMoving.and(found.share.atMost(1));
      const arrived = new Struct({ ...now, position: isMoving.select(now.position.add(now.move), now.position) });
      const after = onlyWhere(hits, arrived, ({ parts }) =>
        bounced(scene, new Struct({ ...parts, position: now.position }), found, ball),
      );
      return new Struct({ travel: after, isMoving: hits });
    },
    ({ parts }) => parts.isMoving,
    true,
  ).parts.travel.parts;
}
