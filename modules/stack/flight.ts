/** A particle's move through one step, bouncing off the colliders in its way. Everything is in world space. */
import { type Address, Bundle, repeat } from '../../shaders/language/kernel';
import { reciprocal, saturate } from '../../shaders/language/math';
import { bool, type Float, float, type Int, int } from '../../shaders/language/scalars';
import type { Vec3 } from '../../shaders/language/vectors';
import { type Hit, sweep } from './colliders';

/** `first` is the first hit; its share of the move is above 1 until there is one. */
type Flight = Bundle<{
  position: Vec3;
  move: Vec3;
  velocity: Vec3;
  first: Bundle<{ share: Float; place: Vec3; normal: Vec3; collider: Int }>;
}>;

interface Ball {
  readonly radius: Float;
  /** The share of all speed that a hit leaves. */
  readonly kept: Float;
  readonly bounce: Float;
  /** The velocity that this step's forces gave it. */
  readonly gained: Vec3;
}

/** Enough to slide along a floor into a wall. What is left of the step after that is dropped. */
const sweepsPerStep = 3;
/** Metres between a particle and the surface it has hit, so that rounding never leaves it inside. */
const skin = 1e-4;

/** A particle rests if the step's own forces gave it this share of its speed into the surface. */
const restingShare = 0.4;

/**
 * How much of the speed into a surface is there to bounce. A step adds its forces all at its start, so an early hit has
 * speed that it has not yet earned and a late one lacks some. Left so, small bounces feed themselves and never end.
 */
function earnedShare(velocity: Vec3, gained: Vec3, normal: Vec3, shareOfMove: Float): Float {
  const fresh = saturate(gained.dot(normal).mul(reciprocal(velocity.dot(normal))));
  return fresh.less(restingShare).select(fresh.mul(shareOfMove.mul(2).sub(1)).add(1), float(0));
}

function bounced({ parts: now }: Flight, { share, normal, depth, collider }: Hit, ball: Ball): Flight {
  const rebound = ball.bounce.mul(earnedShare(now.velocity, ball.gained, normal, share));
  const reflect = (vector: Vec3): Vec3 =>
    vector.sub(normal.mul(vector.dot(normal).min(0).mul(rebound.add(1)))).mul(ball.kept);
  const place = now.position.add(now.move.mul(share)).add(normal.mul(depth.add(skin)));
  return new Bundle({
    position: place,
    move: reflect(now.move.mul(float(1).sub(share))),
    velocity: reflect(now.velocity),
    first: now.first.parts.share.atMost(1).select(now.first, new Bundle({ share, place, normal, collider })),
  });
}

export function fly(colliders: Address, start: Flight, ball: Ball): Flight {
  return repeat(
    int(sweepsPerStep),
    new Bundle({ flight: start, isMoving: bool(true) }),
    ({ parts: { flight } }) => {
      const { position, move } = flight.parts;
      const found = sweep(colliders, position, move, ball.radius);
      const hits = found.share.atMost(1);
      const arrived = new Bundle({ ...flight.parts, position: position.add(move) });
      return new Bundle({ flight: hits.select(bounced(flight, found, ball), arrived), isMoving: hits });
    },
    ({ parts }) => parts.isMoving,
  ).parts.flight;
}
