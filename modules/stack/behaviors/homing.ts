import { reciprocal } from '../../../shaders/language/math';
import { type Float, float } from '../../../shaders/language/scalars';
import { broadcast } from '../../../shaders/language/vectors';
import { attribute } from '../attribute';
import { age, detour, lifetime } from '../attributes';
import type { homing } from '../homing';
import type { Behavior, UpdateContext } from '../module';
import { parameters, slot } from '../slots';

/** Seconds. They are drawn at birth, so that no edit makes a particle jump. */
const delay = attribute('homingDelay', float(0));
const duration = attribute('homingDuration', float(0));
/** 1 once it has. Its age cannot tell, since a hit can set that forward. */
const hasArrived = attribute('hasArrived', float(0));

/** A time such as 0.3 s can round to just over its 18 steps; it must not take a 19th. */
const tolerance = 1 + 2 ** -20;

/** So that a duration of 0 marks a particle that was born before Homing was turned on. */
const shortest = 1e-12;

function ageAfter({ state, step }: UpdateContext): Float {
  return state.get(age).mul(parameters.float(slot.stepSeconds)).add(step);
}

export const behavior: Behavior<typeof homing.fields> = {
  birth(inputs, { state }) {
    state.set(delay, inputs.delay.overLoop().max(0));
    state.set(duration, inputs.duration.overLoop().max(shortest));
  },
  update(inputs, context) {
    const { particle, state } = context;
    const [isNew, seconds] = [state.get(duration).equals(0), state.get(age).mul(parameters.float(slot.stepSeconds))];
    state.set(delay, isNew.select(inputs.delay.overLoop().max(seconds), state.get(delay)));
    state.set(duration, isNew.select(inputs.duration.overLoop().max(shortest), state.get(duration)));
    particle.isHoming = ageAfter(context).greater(state.get(delay).mul(tolerance));
  },
  afterMove({ target, ease, onArrival }, context) {
    const { particle, state, spaces, events, step } = context;
    const goal = target
      ? spaces.point(context.parameters.point(target), 'world', 'simulation')
      : spaces.point(broadcast(0), 'local', 'simulation');
    const [seconds, from, span] = [ageAfter(context), state.get(delay), state.get(duration)];
    // With no time passing, as at an `emit`, arriving waits for the first step.
    const isThere = seconds.mul(tolerance).atLeast(from.add(span)).and(seconds.greater(0));
    const share = particle.isHoming.select(ease.at(seconds.sub(from).mul(reciprocal(span))), float(0));
    const free = particle.position;
    particle.position = isThere.select(goal, free.add(goal.sub(free).mul(share)));
    state.set(detour, particle.position.sub(free));
    particle.isShoved = particle.isShoved.or(particle.isHoming.and(step.greater(0)));
    particle.rests = particle.rests.or(particle.isHoming);

    const lasts = from.add(span).atMost(state.get(lifetime).mul(parameters.float(slot.stepSeconds)).mul(tolerance));
    events.signal('arrival', isThere.and(particle.alive.or(lasts)).and(state.get(hasArrived).equals(0)));
    if (onArrival === 'die') particle.alive = particle.alive.and(isThere.not());
    else state.set(hasArrived, isThere.select(float(1), float(0)));
  },
};
