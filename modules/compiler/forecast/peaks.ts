import { most } from '../../fields/curve-range';
import { isSwitchedOn, type PlacedSystem, type System } from '../../format/effect';
import type { Wiring } from '../../format/wiring';
import { known, lifeInEffect } from './envelope';

/** The most births by a system's own Emission in so many of its seconds. */
function scheduledIn({ main, emission }: System, seconds: number): number {
  if (!emission.enabled) return 0;
  if (most(emission.rateOverDistance) > 0) return Infinity;
  const loops = main.loop ? Math.ceil(seconds / main.duration) : 1;
  const inLoop = Math.min(seconds, main.duration);
  return emission.bursts.reduce(
    (sum, { count, cycleCount, repeatInterval }) =>
      sum + loops * Math.ceil(most(count)) * Math.min(cycleCount || Infinity, 1 + Math.floor(inLoop / repeatInterval)),
    Math.ceil(most(emission.rateOverTime) * (main.loop ? seconds : inLoop)),
  );
}

/** For each system, the most particles alive at once, apart from those of `emit`. */
export function peaksOf(all: readonly PlacedSystem[], { inTurn, sources }: Wiring, step: number): number[] {
  const lives = all.map(({ system }) => lifeInEffect(system, step));
  /** For each system, its births in any so many seconds of the effect. */
  const births: ((seconds: number) => number)[] = [];
  const peaks: number[] = [];
  for (const index of inTurn) {
    const { system, ancestors } = all[index];
    const requests = sources[index].map(({ owner, entry }) => {
      const { main, subEmitters } = all[owner].system;
      const { type } = subEmitters.subEmitters[entry];
      const atDeath = Math.ceil(most(system.emission.bursts[0]?.count ?? 0));
      const overLife = scheduledIn(system, lives[owner] * main.simulationSpeed);
      return { owner, each: type === 'death' || type === 'arrival' ? atDeath : type === 'birth' ? overLife : Infinity };
    });
    // Parents that several systems share would otherwise be asked again along every chain.
    const counts = new Map<number, number>();
    births[index] = (seconds) => {
      if (requests.length === 0) return scheduledIn(system, seconds * system.main.simulationSpeed);
      if (counts.size > 64) return Infinity;
      if (!counts.has(seconds))
        counts.set(
          seconds,
          requests.reduce((sum, { owner, each }) => sum + each * births[owner](seconds + lives[owner]), 0),
        );
      return counts.get(seconds)!;
    };
    const isActive = isSwitchedOn({ system, ancestors });
    peaks[index] = isActive ? Math.min(system.main.maxParticles, known(births[index](lives[index]))) : 0;
  }
  return peaks;
}
