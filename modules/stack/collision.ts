import { choice, curve, number, toggle } from '../fields/fields';
import { Bundle, onlyWhere } from '../../shaders/language/kernel';
import { float, int } from '../../shaders/language/scalars';
import { splat } from '../../shaders/language/vectors';
import { feedColliders, isNear } from './colliders';
import { hitCollider, hitNormal, hitPosition, hitShare } from './events';
import { fly } from './flight';
import { defineModule, totalVelocity } from './module';
import { colliderList } from './world';

const none = [] as const;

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
    feedColliders(colliders, type === 'world' ? host.world.colliders : none, host);
  },
  afterMove(inputs, { particle, start, startVelocity, step, spaces, fed, events, diameter }) {
    const radius = diameter().mul(inputs.radiusScale).mul(0.5);
    const move = spaces.point(particle.position, 'simulation', 'world').sub(start);
    const unhit = new Bundle({ share: float(2), place: start, normal: splat(0), collider: int(-1) });
    const { position, velocity, alive, lifeLost } = particle;
    const unobstructed = new Bundle({ position, velocity, alive, lifeLost, first: unhit });

    // With no time to move in, as at an `emit`, it meets nothing until its first step.
    const mayHit = step.greater(0).and(isNear(fed, start, move, radius));
    const { first, ...moved } = onlyWhere(mayHit, unobstructed, ({ parts: free }) => {
      const before = spaces.vector(totalVelocity({ ...particle, ...free }), 'simulation', 'world');
      const end = fly(
        fed,
        new Bundle({ position: free.first.parts.place, move, velocity: before, first: free.first }),
        {
          radius,
          kept: float(1).sub(inputs.dampen.overLife()),
          bounce: inputs.bounce.overLife(),
          gained: spaces.vector(free.velocity.sub(startVelocity), 'simulation', 'world'),
        },
      ).parts;
      const touched = end.first.parts.share.atMost(1);
      const hit = touched.and(free.alive);
      const speed = end.velocity.length();
      return new Bundle({
        position: touched.select(spaces.point(end.position, 'world', 'simulation'), free.position),
        velocity: free.velocity.add(spaces.vector(end.velocity.sub(before), 'world', 'simulation')),
        alive: free.alive.and(speed.atLeast(inputs.minKillSpeed).and(speed.atMost(inputs.maxKillSpeed)).or(hit.not())),
        lifeLost: free.lifeLost.add(hit.select(inputs.lifetimeLoss.overLife().max(0), float(0))),
        first: end.first,
      });
    }).parts;

    Object.assign(particle, moved);
    events.signal('collision', first.parts.share.atMost(1).and(alive));
    events.set(hitShare, first.parts.share);
    events.set(hitPosition, first.parts.place);
    events.set(hitNormal, first.parts.normal);
    events.set(hitCollider, first.parts.collider);
  },
});
