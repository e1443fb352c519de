import { float, int } from '../../../shaders/language/scalars';
import { attribute } from '../attribute';
import { feedColliders } from './collider-table';
import { overlapped, sweep } from './colliders';
import { triggerConditions } from '../events';
import { stayTimes, triggerCollider, triggerTimes } from '../hit-details';
import type { Behavior } from '../module';
import { ticksPerStep, ticksWithin } from '../ticks';
import type { trigger } from '../trigger';

/** The number of the collider that held the particle at the last step, plus 1. */
const heldBy = attribute('triggerHeldBy', int(0));

export const behavior: Behavior<typeof trigger.fields> = {
  feed({ colliders }, host) {
    feedColliders(colliders, 'triggers', host);
  },
  afterMove(
    inputs,
    { particle, start, share, step, spaces, hostInputs, events, state, diameter, meetsMovers, isRetimed },
  ) {
    const radius = diameter().mul(inputs.radiusScale).mul(0.5);
    const end = spaces.point(particle.position, 'simulation', 'world');
    const [before, now] = [state.get(heldBy).sub(1), overlapped(hostInputs, end, radius)];
    const met = now
      .less(0)
      .select(sweep({ hostInputs, start, share, meetsMovers }, start, end.sub(start), radius).collider, now);
    const [was, is, touched] = [before, now, met].map((collider) => collider.atLeast(0));
    const conditions = {
      inside: touched,
      outside: is.not(),
      enter: touched.and(was.not()),
      exit: was.or(touched).and(is.not()),
    };
    // With no time passing, as at an `emit`, nothing happens, and entering waits for the first step.
    const timePasses = step.greater(0);
    state.set(heldBy, timePasses.select(now, before).add(1));
    events.set(triggerCollider, touched.select(met, before));

    const counts = particle.alive.and(timePasses);
    const ticks = ticksWithin(ticksPerStep).max(conditions.enter.select(float(1), float(0)));
    const stays = isRetimed ? conditions.exit.select(float(1), ticks) : float(1);
    let fired = float(0);
    for (const name of triggerConditions) {
      if (inputs[name] === 'ignore') continue;
      const holds = conditions[name].and(counts);
      const isLasting = inputs[name] === 'callback' && (name === 'inside' || name === 'outside');
      const times = holds.select(isLasting ? stays : float(1), float(0));
      fired = fired.max(times);
      if (inputs[name] === 'callback') events.signal(name, times.greater(0));
      else particle.alive = particle.alive.and(holds.not());
    }
    events.signal('trigger', fired.greater(0));
    events.set(stayTimes, stays);
    events.set(triggerTimes, fired);
  },
};
