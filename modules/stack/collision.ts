import { choice, curve, number, toggle } from '../fields/fields';
import { Bundle, repeat } from '../kernel/kernel';
import { float, int } from '../kernel/scalars';
import { splat } from '../kernel/vectors';
import { feedColliders, sweep } from './colliders';
import { hitCollider, hitNormal, hitPosition, hitShare } from './events';
import { defineModule, totalVelocity } from './module';
import { colliderList } from './world';

/** Enough to slide along a floor into a wall. What is left of the step after that is dropped. */
const sweepsPerStep = 3;
/** Metres between a particle and the surface it has hit, so that rounding never leaves it inside. */
const skin = 1e-4;

/** w′ = (1 − dampen)·(w_tangent − bounce·w_normal), at the first surface on the particle's path. */
export const collision = defineModule({
  title: 'Collision',
  help: 'Bounces particles off planes, spheres, boxes and capsules. It is swept, so nothing passes through.',
  notes: [
    'A particle is a ball. Against a box it is taken as a cube, so it meets edges a little early.',
    'One that is born behind a plane comes up to it. One that is born inside any other collider leaves freely.',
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
  afterMove(inputs, { particle, start, spaces, fed, events, diameter }) {
    const radius = diameter().mul(inputs.radiusScale).mul(0.5);
    const [kept, bounce] = [float(1).sub(inputs.dampen.overLife()), inputs.bounce.overLife()];
    const before = spaces.vector(totalVelocity(particle), 'simulation', 'world');
    const whole = spaces.point(particle.position, 'simulation', 'world').sub(start);
    const unhit = { share: float(2), place: start, normal: splat(0), collider: int(-1) };
    const setOut = new Bundle({ position: start, move: whole, velocity: before, first: new Bundle(unhit) });

    const { position, velocity, first } = repeat(int(sweepsPerStep), setOut, ({ parts: now }) => {
      const { share, normal, depth, collider } = sweep(fed, now.position, now.move, radius);
      const reflect = (vector: typeof normal): typeof normal =>
        vector.sub(normal.mul(vector.dot(normal).min(0).mul(bounce.add(1)))).mul(kept);
      const place = now.position.add(now.move.mul(share)).add(normal.mul(depth.add(skin)));
      const bounced = new Bundle({
        position: place,
        move: reflect(now.move.mul(float(1).sub(share))),
        velocity: reflect(now.velocity),
        first: now.first.parts.share.atMost(1).select(now.first, new Bundle({ share, place, normal, collider })),
      });
      const clear = new Bundle({ ...now, position: now.position.add(now.move), move: splat(0) });
      return share.atMost(1).select(bounced, clear);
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
