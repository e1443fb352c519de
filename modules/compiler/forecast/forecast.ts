/** What can be told of an effect before it plays: how far it reaches, how long it lingers, and how much it holds. */
import { memoized } from '../../base/memoized';
import { allSystems, type Effect, type System } from '../../format/effect';
import { linksOf, parentsFirst } from '../../format/links';
import { most } from '../../fields/curve-range';
import { boundsOf, type Span, type SystemBounds, widest } from './bounds';
import { lifetimeOf, longestLife } from './lifetime';

export interface Forecast {
  /** From the effect's origin, at a scale of 1. */
  readonly radius: Span;
  readonly staysBehind: boolean;
  readonly isSwept: boolean;
  /** The greatest `minParticleSize`. */
  readonly screenShare: number;
  /** Seconds after a birth by which it, its trail and all that it spawned are gone. */
  readonly memory: number;
  /** For each system, the most particles alive at once, apart from those of `emit`. */
  readonly peaks: readonly number[];
  readonly peak: number;
}

interface Outlook extends SystemBounds {
  readonly memory: number;
  /** In any so many seconds of the effect. */
  birthsIn(seconds: number): number;
  readonly life: number;
}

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

/** `Infinity` × 0 and the like mean that nothing is known. */
const known = (value: number): number => (Number.isNaN(value) ? Infinity : value);

function buildForecast(effect: Effect): Forecast {
  const all = allSystems(effect);
  const links = linksOf(all);
  const entries = links.flatMap(({ subEmitters }, owner) =>
    subEmitters.map((child, entry) => ({ owner, entry, child })),
  );
  const outlooks: Outlook[] = [];
  const peaks: number[] = [];
  for (const index of parentsFirst(all, links)) {
    const { system, ancestors } = all[index];
    const { simulationSpeed, maxParticles } = system.main;
    const sources = entries
      .filter(({ child }) => child === index)
      .map(({ owner, entry }) => ({
        parent: outlooks[owner],
        from: all[owner],
        ...all[owner].system.subEmitters.subEmitters[entry],
      }));
    const parents = sources.map(({ parent }) => parent);
    const inheritsSize = sources.some(({ properties }) => properties.includes('size'));
    const bounds = boundsOf(all[index], parents, inheritsSize, effect.step);
    const life = known(longestLife(system) / simulationSpeed) + 2 * effect.step;
    const { afterglow, isAfterglowSized } = lifetimeOf(system);
    const trail = isAfterglowSized ? Infinity : afterglow;

    const requests = sources.map(({ type, parent, from }) => {
      const atDeath = Math.ceil(most(system.emission.bursts[0]?.count ?? 0));
      const overLife = scheduledIn(system, parent.life * from.system.main.simulationSpeed);
      return { parent, each: type === 'death' ? atDeath : type === 'birth' ? overLife : Infinity };
    });
    // Parents that several systems share would otherwise be asked again along every chain.
    const counts = new Map<number, number>();
    const birthsIn = (seconds: number): number => {
      if (sources.length === 0) return scheduledIn(system, seconds * simulationSpeed);
      if (counts.size > 64) return Infinity;
      if (!counts.has(seconds)) {
        const births = requests.map(({ parent, each }) => each * parent.birthsIn(seconds + parent.life));
        counts.set(
          seconds,
          births.reduce((a, b) => a + b),
        );
      }
      return counts.get(seconds)!;
    };
    const memory = known(life * (1 + trail)) + Math.max(0, ...parents.map((parent) => parent.memory));
    outlooks[index] = { life, memory, birthsIn, ...bounds };
    const isActive = [...ancestors, system].every(({ active }) => active);
    peaks[index] = isActive ? Math.min(maxParticles, known(birthsIn(life))) : 0;
  }
  const greatest = (value: (outlook: Outlook) => number): number => known(Math.max(0, ...outlooks.map(value)));
  return {
    radius: widest(outlooks.map(({ shown }) => shown.map(known) as never)),
    staysBehind: outlooks.some(({ staysBehind }) => staysBehind),
    isSwept: outlooks.some(({ isSwept }) => isSwept),
    screenShare: Math.max(0, ...all.map(({ system }) => system.renderer.minParticleSize)),
    memory: greatest(({ memory }) => memory),
    peaks,
    peak: peaks.reduce((sum, peak) => sum + peak, 0),
  };
}

/** Spawns of one prefab differ only in their seeds. */
const bySystems = memoized<Effect['systems'], Map<number, Forecast>>(() => new Map());

export function forecastOf(effect: Effect): Forecast {
  const byStep = bySystems(effect.systems);
  if (!byStep.has(effect.step)) byStep.set(effect.step, buildForecast(effect));
  return byStep.get(effect.step)!;
}
