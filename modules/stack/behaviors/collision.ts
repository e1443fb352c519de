import { Struct, onlyWhere } from '../../../shaders/language/kernel';
import { bool, type Bool, float } from '../../../shaders/language/scalars';
import { power, reciprocal, saturate } from '../../../shaders/language/math';
import { feedColliders } from './collider-table';
import { isNear, type Scene } from './colliders';
import { feedGround, groundWords } from './ground';
import { attribute } from '../attribute';
import { hitPosition, hitShare } from '../events';
import { hitCollider, hitNormal, hitTimes } from '../hit-details';
import { type Ball, fly, noHit, restsOn } from './bounce';
import type { Vec3 } from '../../../shaders/language/vectors';
import { type Behavior, totalVelocity } from '../module';
import { ticksWithin } from '../ticks';
import { collision } from '../collision';

/** The share of its spin that hits have taken. */
const spinLost = attribute('spinLost', float(0));

export const behavior: Behavior<typeof collision.fields> = {
  feed(settings, host) {
    const list = collision.meets!(settings);
    if (host.meetsGround && host.hasParticles) feedGround(list && host.world.heightField, host);
    feedColliders(settings.colliders, list, host);
  },
  afterMove(inputs, context) {
    const { particle, freeStart: start, share, step, spaces, events, meetsMovers, isRetimed } = context;
    const { hostInputs, state } = context;
    const counts = (touches: Bool): Bool => touches.and(particle.isHoming.not());
    const scene: Scene = {
      start,
      share,
      meetsMovers,
      ...(context.meetsGround ? { ground: hostInputs, hostInputs: hostInputs.plus(groundWords) } : { hostInputs }),
    };
    const radius = context.diameter().mul(inputs.radiusScale).mul(0.5);
    const move = spaces.point(particle.position, 'simulation', 'world').sub(start);
    const toWorld = (vector: Vec3): Vec3 => spaces.vector(vector, 'simulation', 'world');
    const ballAt = (own: Vec3): Ball => ({
      ...{ radius, isRetimed, carried: context.carried },
      kept: float(1).sub(inputs.dampen.overLife()),
      bounce: inputs.bounce.overLife(),
      friction: context.isOn('friction') ? inputs.friction.overLife().max(0) : undefined,
      gained: toWorld(own.sub(context.startVelocity)),
      pressed: toWorld(own.add(particle.animatedVelocity).sub(context.lastVelocity)),
      stepsPerSecond: share.mul(reciprocal(step)),
    });
    const { position, velocity, alive, lifeLost } = particle;
    const unobstructed = new Struct({ position, velocity, alive, lifeLost, first: noHit, isShoved: bool(false) });

    // With no time to move in, as at an `emit`, it meets nothing until its first step.
    const mayHit = step.greater(0).and(isNear(scene, start, move, radius));
    const { first, isShoved, ...moved } = onlyWhere(mayHit, unobstructed, ({ parts: free }) => {
      const before = toWorld(totalVelocity({ ...particle, ...free }));
      const end = fly(scene, start, move, before, ballAt(free.velocity));
      const touched = end.first.parts.share.atMost(1);
      const hit = counts(touched).and(free.alive);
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
    if (context.isOn('spinLoss')) {
      const kept = power(saturate(float(1).sub(inputs.spinLoss.overLife())), first.parts.weight);
      const left = float(1)
        .sub(state.get(spinLost))
        .mul(counts(first.parts.share.atMost(1)).select(kept, float(1)));
      state.set(spinLost, float(1).sub(left));
      particle.spinSign = particle.spinSign.mul(left);
    }
    // The hit that kills a particle always counts.
    const times = isRetimed ? ticksWithin(first.parts.weight).max(moved.alive.select(float(0), float(1))) : float(1);
    events.signal('collision', counts(first.parts.share.atMost(1)).and(alive).and(times.greater(0)));
    events.set(hitTimes, times);
    events.set(hitShare, first.parts.share);
    events.set(hitPosition, first.parts.place);
    events.set(hitNormal, first.parts.normal);
    events.set(hitCollider, first.parts.collider);
  },
};
