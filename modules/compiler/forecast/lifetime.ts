/** How long particles last, as the modules declare it. Every figure errs high. */
import { most } from '../../fields/curve-range';
import type { System } from '../../format/effect';
import type { Lifetime } from '../../stack/reach';
import { stackEntries } from '../../stack/stack';

const lengthening = stackEntries.flatMap(([name, module]) => (module.lifetime ? { name, module } : []));

export function lifetimeOf(system: System): Readonly<Lifetime> {
  const lifetime = { seconds: 0, isKept: false, afterglow: 0, isAfterglowSized: false };
  for (const { name, module } of lengthening)
    if (system[name].enabled) module.lifetime!(system[name] as never, lifetime);
  return lifetime;
}

/** From a birth to the death, in the system's own seconds. */
export function longestLife(system: System, { isKept, seconds } = lifetimeOf(system)): number {
  return isKept ? Infinity : seconds;
}

/** From a birth until the particle has been through its curves and its trail has gone, for a particle of 1 m. */
export function shownLife(system: System): number {
  const { seconds, afterglow } = lifetimeOf(system);
  return seconds * (1 + afterglow);
}

/** The time in a loop of the last birth by its Emission or the last point of its blade, or `-Infinity` if there is none. */
export function lastBirthOf({ main: { duration }, emission, trails }: System): number {
  if (trails.enabled && trails.mode === 'blade') return duration;
  if (!emission.enabled) return -Infinity;
  if (most(emission.rateOverTime, emission.rateOverDistance) > 0) return duration;
  const lasts = emission.bursts.map(({ time, count, cycleCount, repeatInterval, probability }) => {
    const cycles = Math.min(cycleCount || Infinity, Math.ceil((duration - time) / repeatInterval - 1e-9));
    return cycles > 0 && most(count) * probability > 0 ? time + (cycles - 1) * repeatInterval : -Infinity;
  });
  return Math.max(...lasts);
}
