/** Counts an effect's particles at every step, with nothing drawn. */
import { dissolveSeconds } from '../../simulation/dissolve/amount';
import { largestValue } from '../../fields/curves';
import { editorWorld } from '../editor-world';
import { allSystems, type Effect, mapSystems } from '../../format/effect';
import { linkedGroups, linksOf, parentsFirst } from '../../format/links';
import type { Assets } from '../../assets/assets';
import { EffectSimulation } from '../../simulation/effect-simulation';
import type { Pause } from './measurement';

const longestSeconds = 120;
const mostParticleSteps = 1e9;
/** Added to an effect to find out what its full systems would hold. */
const mostSpareParticles = 2_000_000;

export interface SystemCensus {
  peak: number;
  /** The first stretch of steps in which it had particles. */
  firstStep: number;
  lastStep: number;
}

export interface Census {
  readonly systems: readonly SystemCensus[];
  readonly peak: number;
  readonly cpuPeak: number;
  /** The steps with the most particles, and with the most systems that have any. */
  readonly busiestSteps: readonly number[];
  /** Up to the last with anything to draw. */
  readonly steps: number;
  readonly isPartial: boolean;
}

/** Until every system, and every chain of sub-emitters, has been through a loop and a lifetime. */
function settlingSeconds(effect: Effect): number {
  const all = allSystems(effect);
  const links = linksOf(all);
  const ends = all.map(() => 0);
  for (const index of parentsFirst(all, links)) {
    const { startDelay, duration, startLifetime, simulationSpeed } = all[index].system.main;
    const emitting = ends[index] > 0 ? 0 : duration;
    ends[index] += (largestValue(startDelay) + emitting + largestValue(startLifetime)) / (simulationSpeed || 1);
    for (const child of links[index].subEmitters)
      if (child !== undefined) ends[child] = Math.max(ends[child], ends[index]);
  }
  return Math.max(effect.step, ...ends, ...effect.meshes.map(({ dissolve }) => dissolveSeconds(dissolve)));
}

/** Linked systems share a back end. */
export function runsOnCpu(effect: Effect): boolean[] {
  const all = allSystems(effect);
  return linkedGroups(linksOf(all)).map((group) => group.every((member) => all[member].system.backend === 'cpu'));
}

/** Both back ends give the same particles, and the CPU's counts are exact at every step. */
export function startOnCpu(effect: Effect, assets: Assets | undefined): EffectSimulation {
  const simulation = new EffectSimulation(effect, { backend: 'cpu', assets, world: editorWorld });
  simulation.play();
  return simulation;
}

export async function takeCensus(effect: Effect, assets: Assets | undefined, pause: Pause): Promise<Census> {
  const seconds = settlingSeconds(effect);
  const end = Math.ceil(Math.min(seconds, longestSeconds) / effect.step);
  const onCpu = runsOnCpu(effect);
  const systems = onCpu.map(() => ({ peak: 0, firstStep: 0, lastStep: 0 }));
  const busiestSteps = [1, 1];
  let [peak, cpuPeak, mostLiving, steps, work] = [0, 0, 0, 1, 0];
  const simulation = startOnCpu(effect, assets);
  try {
    while (simulation.playing && simulation.steps < end && work < mostParticleSteps) {
      await pause(Math.max(simulation.steps / end, work / mostParticleSteps));
      simulation.advance(effect.step);
      const step = simulation.steps;
      let [total, cpuTotal, living] = [0, 0, 0];
      for (const [index, system] of systems.entries()) {
        const { count } = simulation.systems[index].particles.status;
        if (count === 0) continue;
        if (system.peak === 0) system.firstStep = system.lastStep = step;
        if (system.lastStep === step - 1) system.lastStep = step;
        system.peak = Math.max(system.peak, count);
        [total, cpuTotal, living] = [total + count, cpuTotal + (onCpu[index] ? count : 0), living + 1];
      }
      if (total > peak) [peak, busiestSteps[0]] = [total, step];
      if (living > mostLiving) [mostLiving, busiestSteps[1]] = [living, step];
      if (total > 0 || effect.meshes.length > 0) steps = step;
      cpuPeak = Math.max(cpuPeak, cpuTotal);
      work += total;
    }
    const isPartial = simulation.playing && (simulation.steps < end || seconds > longestSeconds);
    return { systems, peak, cpuPeak, busiestSteps, steps, isPartial };
  } finally {
    simulation.dispose();
  }
}

export function withCapacities(effect: Effect, capacities: readonly number[]): Effect {
  let index = 0;
  return mapSystems(effect, (system) => ({ ...system, main: { ...system.main, maxParticles: capacities[index++] } }));
}

/** Plays it again with more room in the systems that filled up. A ring buffer is meant to be full. */
export async function findNeeds(
  effect: Effect,
  census: Census,
  assets: Assets | undefined,
  pause: Pause,
): Promise<{ need: number; needIsMore: boolean }[]> {
  const mains = allSystems(effect).map(({ system }) => system.main);
  const isFull = mains.map(
    (main, i) => main.ringBufferMode === 'disabled' && census.systems[i].peak >= main.maxParticles,
  );
  const spare = Math.floor(mostSpareParticles / isFull.filter(Boolean).length);
  const capacities = mains.map(({ maxParticles }, i) => maxParticles + (isFull[i] ? spare : 0));
  const roomy = isFull.includes(true) ? await takeCensus(withCapacities(effect, capacities), assets, pause) : census;
  return census.systems.map(({ peak }, i) => {
    const need = Math.max(peak, isFull[i] ? roomy.systems[i].peak : 0);
    return { need, needIsMore: isFull[i] && (need >= capacities[i] || roomy.isPartial) };
  });
}
