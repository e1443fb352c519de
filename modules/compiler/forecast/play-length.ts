/** What the length of a play is made up of. Both figures err high. */
import { most } from '../../fields/curve-range';
import type { System } from '../../format/effect';
import { lifetimeOf } from './lifetime';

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
