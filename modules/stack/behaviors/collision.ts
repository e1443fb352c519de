import { Struct, onlyWhere } from '../../../shaders/language/kernel';
import { bool, float } from '../../../shaders/language/scalars';
import { reciprocal } from '../../../shaders/language/math';
import { feedColliders } from './collider-table';
import { isNear } from './colliders';
import { hitCollider, hitNormal, hitPosition, hitShare, hitTimes } from '../events';
import { type Ball, fly, noHit, restsOn } from './bounce';
import type { Vec3 } from '../../../shaders/language/vectors';
import { type Behavior, totalVelocity } from '../module';
import { ticksWithin } from '../ticks';
import { collision } from '../collision';

export const behavior: Behavior<typeof collision.fields> = {
  feed(settings, host) {
    feedColliders(settings.colliders, collision.meets!(settings), host);
  },
  afterMove(inputs, context) {
    const { particle, start, share, step, spaces, events, meetsMovers, isRetimed } = context;
    const radius = context.diameter().mul(inputs.radiusScale).mul(0.5);
    const move = spaces.point(particle.position, 'simulation', 'world').sub(start);
    const toWorld = (vector: Vec3): Vec3 => spaces.vector(vector, 'simulation', 'world');
    const ballAt = (own: Vec3): Ball => ({
      ...{ radius, isRetimed, carried: context.carried },
      kept: float(1).sub(inputs.dampen.overLife()),
      bounce: inputs.bounce.overLife(),
      gained: toWorld(own.sub(context.startVelocity)),
      pressed: toWorld(own.add(particle.animatedVelocity).sub(context.lastVelocity)),
      stepsPerSecond: share.mul(reciprocal(step)),
    });
    const { position, velocity, alive, lifeLost } = particle;
    const unobstructed = new Struct({ position, velocity, alive, lifeLost, first: noHit, isShoved: bool(false) });

    // With no time to move in, as at an `emit`, it meets nothing until its first step.
    const mayHit = step.greater(0).and(isNear(context, start, move, radius));
    const { first, isShoved, ...moved } = onlyWhere(mayHit, unobstructed, ({ parts: free }) => {
      const before = toWorld(totalVelocity({ ...particle, ...free }));
      const end = fly(context, start, move, before, ballAt(free.velocity));
      const touched = end.first.parts.share.atMost(1);
      const hit = touched.and(free.alive);
      const speed = end.velocity.length().mul(reciprocal(spaces.metre('world')));
      const loss = inputs.lifetimeLoss.overLife().max(0).mul(end.first.parts.weight);
      return new Struct({
        position: touched.select(spaces.point(end.position, 'world', 'simulation'), free.position),
        velocity: free.velocity.add(spaces.vector(end.velocity.sub(before), 'world', 'simulation')),
        alive: free.alive.and(speed.atLeast(inputs.minKillSpeed).and(speed.atMost(inputs.maxKillSpeed)).or(hit.not())),
        lifeLost: free.lifeLost.add(hit.select(loss, float(0))),
        first: end.first,
        isShoved: meetsMovers ? end.contact.parts.isShoved : free.isShoved,
      });
    }).parts;

    if (meetsMovers) particle.isShoved = isShoved;
    particle.rests = particle.isShoved.or(
      restsOn(first.parts.normal, toWorld(totalVelocity(particle)), ballAt(velocity)),
    );
    Object.assign(particle, moved);
    // The hit that kills a particle always counts.
    const times = isRetimed ? ticksWithin(first.parts.weight).max(moved.alive.select(float(0), float(1))) : float(1);
    events.signal('collision', first.parts.share.atMost(1).and(alive).and(times.greater(0)));
    events.set(hitTimes, times);
    events.set(hitShare, first.parts.share);
    events.set(hitPosition, first.parts.place);
    events.set(hitNormal, first.parts.normal);
    events.set(hitCollider, first.parts.collider);
  },
};
