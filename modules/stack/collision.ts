import { choice, curve, number, toggle } from '../fields/fields';
import { Bundle, repeat } from '../kernel/kernel';
import { reciprocal, saturate } from '../kernel/math';
import { bool, type Float, float, int } from '../kernel/scalars';
import { splat, type Vec3 } from '../kernel/vectors';
import { feedColliders, sweep } from './colliders';
import { hitCollider, hitNormal, hitPosition, hitShare } from './events';
import { defineModule, totalVelocity } from './module';
import { colliderList } from './world';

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

/** w′ = (1 − dampen)·(w_tangent − bounce·w_normal), at the first surface on the particle's path. */
export const collision = defineModule({
  title: 'Collision',
  help: 'Bounces particles off planes, spheres, boxes and capsules. It is swept, so nothing passes through.',
  notes: [
    'A particle is a ball. Against a box it is taken as a cube, so it meets edges a little early.',
    'One that overlaps a surface, or lies behind a plane, is put on it unless it is moving away. One whose centre is inside any other collider leaves freely.',
    'Under a force, a bounce uses the speed at the moment of the hit, and one that would last only a few steps comes to rest.',
    'Colliders are taken as still within each step. Each costs every particle a test, and there is no 2D mode.',
    'A resting particle hits at every step, and so loses speed and lifetime and fires events at every step.',
    'The kill speeds are tested after the bounce.',
  ],
  fields: {
    type: choice(['planes', 'world'], {
      onHost: true,
      help: "`planes` hits the colliders listed here. `world` also hits the game's, or the editor's ground.",
    }),
    colliders: colliderList("Colliders of this system's own, in the effect's space."),
    dampen: curve(0, { min: 0, max: 1, help: 'The share of all speed that a hit takes.' }),
    bounce: curve(1, { min: 0, max: 2, help: 'The share of the speed into the surface that comes back.' }),
    lifetimeLoss: curve(0, { min: 0, max: 1, help: 'The share of the whole lifetime that a hit takes.' }),
    minKillSpeed: number(0, { unit: 'm/s', min: 0, help: 'A particle slower than this after a hit dies.' }),
    maxKillSpeed: number(10_000, { unit: 'm/s', min: 0, help: 'A particle faster than this after a hit dies.' }),
    radiusScale: number(1, { min: 0, help: "Multiplies the particle's radius; 0 makes it a point." }),
    sendCollisionMessages: toggle(false, { label: 'Send Messages', help: 'Report each hit to the game.' }),
  },
  feed({ type, colliders }, host) {
    feedColliders(colliders, type === 'world' ? host.world.colliders : [], host);
  },
  afterMove(inputs, { particle, start, startVelocity, step, spaces, fed, events, diameter }) {
    const radius = diameter().mul(inputs.radiusScale).mul(0.5);
    const [kept, bounce] = [float(1).sub(inputs.dampen.overLife()), inputs.bounce.overLife()];
    const before = spaces.vector(totalVelocity(particle), 'simulation', 'world');
    const gained = spaces.vector(particle.velocity.sub(startVelocity), 'simulation', 'world');
    const whole = spaces.point(particle.position, 'simulation', 'world').sub(start);
    const unhit = { share: float(2), place: start, normal: splat(0), collider: int(-1) };
    // With no time to move in, as at an `emit`, it meets nothing until its first step.
    const isMoving = step.greater(0);
    const setOut = new Bundle({ position: start, move: whole, velocity: before, isMoving, first: new Bundle(unhit) });

    const { position, velocity, first } = repeat(int(sweepsPerStep), setOut, ({ parts: now }) => {
      const { share, normal, depth, collider } = sweep(fed, now.position, now.move, radius);
      const rebound = bounce.mul(earnedShare(now.velocity, gained, normal, share));
      const reflect = (vector: Vec3): Vec3 =>
        vector.sub(normal.mul(vector.dot(normal).min(0).mul(rebound.add(1)))).mul(kept);
      const place = now.position.add(now.move.mul(share)).add(normal.mul(depth.add(skin)));
      const bounced = new Bundle({
        isMoving: now.isMoving,
        position: place,
        move: reflect(now.move.mul(float(1).sub(share))),
        velocity: reflect(now.velocity),
        first: now.first.parts.share.atMost(1).select(now.first, new Bundle({ share, place, normal, collider })),
      });
      const clear = new Bundle({ ...now, position: now.position.add(now.move), move: splat(0), isMoving: bool(false) });
      return share.atMost(1).and(now.isMoving).select(bounced, clear);
    }).parts;

    const touched = first.parts.share.atMost(1);
    const hit = touched.and(particle.alive);
    const survives = velocity.length().atLeast(inputs.minKillSpeed).and(velocity.length().atMost(inputs.maxKillSpeed));
    particle.position = touched.select(spaces.point(position, 'world', 'simulation'), particle.position);
    particle.velocity = particle.velocity.add(spaces.vector(velocity.sub(before), 'world', 'simulation'));
    particle.lifeLost = particle.lifeLost.add(hit.select(inputs.lifetimeLoss.overLife().max(0), float(0)));
    particle.alive = particle.alive.and(survives.or(hit.not()));
    events.signal('collision', hit);
    events.set(hitShare, first.parts.share);
    events.set(hitPosition, first.parts.place);
    events.set(hitNormal, first.parts.normal);
    events.set(hitCollider, first.parts.collider);
  },
});
