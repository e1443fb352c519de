/** One step of one particle: it ages, the modules change its velocity, and then it moves. */
import { saturate } from '../../kernel/math';
import type { Bool, Float } from '../../kernel/scalars';
import type { Particle } from '../../stack/module';
import { age, lifetime, type ParticleState, position, velocity } from './attributes';
import type { BoundStack } from './bound-stack';
import { parameters, slot } from './slots';

/** A lifetime such as 0.3 s can round to just over its 18 steps; it must not last a 19th. */
const lifetimeTolerance = 1 - 2 ** -21;

export function lifeShare(ageInSteps: Float, state: ParticleState): Float {
  return saturate(ageInSteps.div(state.get(lifetime).max(1e-9)));
}

/** Advances by `steps`, at most one, and says whether the particle is still alive. */
export function advance(stack: BoundStack, state: ParticleState, steps: Float): Bool {
  const older = state.get(age).add(steps);
  const step = steps.mul(parameters.float(slot.stepSeconds));
  const particle: Particle = {
    position: state.get(position),
    velocity: state.get(velocity),
    alive: older.less(state.get(lifetime).mul(lifetimeTolerance)),
  };
  const time = { life: lifeShare(older, state), loopPhase: parameters.float(slot.loopPhase) };
  stack.forEach(state, time, (module, inputs, context) => module.update?.(inputs, { ...context, particle, step }));

  state.set(age, older);
  state.set(velocity, particle.velocity);
  state.set(position, particle.position.add(particle.velocity.mul(step)));
  return particle.alive;
}
