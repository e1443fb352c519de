/** Where systems run, and what `auto` picks. */
import { memoized } from '../../base/memoized';
import { allSystems, type Backend, type Effect, isSwitchedOn, mapSystems } from '../../format/effect';
import { Wiring } from '../../format/wiring';
import { reportedMask } from '../step-events';
import { flagOf } from '../../stack/events';
import { linkedSystems } from './forecast-of';
import { peaksOf } from './peaks';

/** A GPU system has a fixed cost in dispatches, which it repays from about this many particles. */
export const leastForGpu = 20_000;

export interface BackendPick {
  readonly backend: Backend;
  /** `asked`: it or a linked system names a back end. `events`: the GPU would report them frames late. */
  readonly reason: 'asked' | 'events' | 'count';
  /** In the largest of the linked systems, since each pays the fixed cost. */
  readonly expected: number;
}

/** Depth first, for a machine with a GPU. Linked systems share a back end. */
export const pickBackends = memoized((effect: Effect): readonly BackendPick[] => {
  const all = linkedSystems(effect);
  const wiring = new Wiring(all);
  // One that emits nothing by itself waits for a game's `emit`, and only its capacity says how much is to come.
  const counts = peaksOf(all, wiring, effect.step).map(
    (peak, i) => peak || (isSwitchedOn(all[i]) ? all[i].system.main.maxParticles : 0),
  );
  return wiring.groups.map((group) => {
    const systems = group.map((member) => all[member].system);
    const expected = Math.max(...group.map((member) => counts[member]));
    const asked = (['gpu', 'cpu'] as const).find((name) => systems.some(({ backend }) => backend === name));
    if (asked) return { backend: asked, reason: 'asked', expected };
    // Arrivals are sent unless they are turned off, so they are no sign that the game listens.
    if (systems.some((system) => reportedMask(system) & ~flagOf('arrival')))
      return { backend: 'cpu', reason: 'events', expected };
    return { backend: expected < leastForGpu ? 'cpu' : 'gpu', reason: 'count', expected };
  });
});

/** Replaces each `auto` with its pick. It is done once, before playing, so that no later write moves a system. */
export function settleBackends(effect: Effect, hasGpu: boolean, picks?: readonly BackendPick[]): Effect {
  if (allSystems(effect).every(({ system }) => system.backend !== 'auto')) return effect;
  picks ??= pickBackends(effect);
  let index = 0;
  return mapSystems(effect, (system) => {
    const { backend } = picks[index++];
    return system.backend === 'auto' ? { ...system, backend: hasGpu ? backend : 'cpu' } : system;
  });
}

export function usesGpu(effect: Effect): boolean {
  return pickBackends(effect).some(({ backend }) => backend === 'gpu');
}
