/**
 * A read that misses the cache takes as long as a small job, and a job makes dozens, one after another. In a tight loop
 * over many systems the processor waits for some twenty at once, so these loops read what the coming jobs will.
 */
import { instanceRows, prefetched, systemRows } from './rows';
import type { SystemSimulation } from './system-simulation';

/** `withInstances` is for when their instances are not in the cache either. */
export function prefetchSystems(
  systems: readonly (SystemSimulation | undefined)[],
  count: number,
  withInstances = false,
): void {
  let sum = 0;
  for (let i = 0; i < count; i++) {
    const system = systems[i];
    if (system) sum |= system.row | (system.isResting ? 1 : 0);
  }
  for (let i = 0; i < count; i++) {
    const system = systems[i];
    if (!system || system.isResting) continue;
    sum |= systemRows.prefetch(system.row) | system.particles.width;
    if (withInstances) sum |= system.timeline.row;
  }
  for (let i = 0; withInstances && i < count; i++) sum |= instanceRows.prefetch(systems[i]!.timeline.row);
  for (let i = 0; i < count; i++) {
    const system = systems[i];
    if (system && !system.isResting) sum |= system.particles.prefetch();
  }
  prefetched[0] = sum;
}
