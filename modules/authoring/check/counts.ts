/** Counts an effect's particles at every step, with nothing drawn. */
import { dissolveSeconds } from '../../simulation/dissolve/seconds';
import type { Vector3 } from '../../fields/values';
import { editorWorld } from '../editor-world';
import { allSystems, type Effect, mapSystems } from '../../format/effect';
import { pickBackends } from '../../compiler/forecast/backends';
import type { Assets } from '../../assets/assets';
import { EffectSimulation } from '../../simulation/effect-simulation';
import type { Ceiling } from './ceilings';
import type { Pause } from './measurement';

/** An effect that would settle within the first is played until then, and another for the second. */
const longestSeconds = { whole: 600, part: 120 };
const mostParticleSteps = 1e9;
/** Added to an effect to find out what its full systems would hold. */
const mostSpareParticles = 2_000_000;

/** An effect, and how it is played. */
export interface Play {
  readonly effect: Effect;
  readonly ceilings: readonly Ceiling[];
  readonly assets: Assets | undefined;
  /** Where it is at a time, if it moves. */
  placeAt?(seconds: number): Vector3;
}

export interface SystemCount {
  /** The most that were seen alive. */
  peak: number;
  /** The first stretch of steps in which it had particles. */
  firstStep: number;
  lastStep: number;
  /** The play ended before it had shown all that it costs. */
  isUnmeasured: boolean;
  /** What it counts for: its peak, or its ceiling if that was not seen for sure. */
  counted: number;
}

export interface Counts {
  readonly systems: readonly SystemCount[];
  /** With each system as it counts. */
  readonly peak: number;
  readonly cpuPeak: number;
  /** The steps with the most particles, and with the most systems that have any. */
  readonly busiestSteps: readonly number[];
  /** Up to the last with anything to draw. */
  readonly steps: number;
  readonly isPartial: boolean;
}

const sum = (counts: readonly number[]): number => counts.reduce((total, count) => total + count, 0);

export function runsOnCpu(effect: Effect): boolean[] {
  return pickBackends(effect).map(({ backend }) => backend === 'cpu');
}

/** Both back ends give the same particles, and the CPU's counts are exact at every step. */
export function startOnCpu({ effect, assets, placeAt }: Play): EffectSimulation {
  let simulation: EffectSimulation | undefined = undefined;
  simulation = new EffectSimulation(effect, {
    backend: 'cpu',
    assets,
    world: editorWorld,
    locate: placeAt && (({ values }) => values.set(placeAt(((simulation?.steps ?? 0) + 1) * effect.step))),
  });
  simulation.play();
  return simulation;
}

function secondsToPlay({ effect, ceilings }: Play): { wanted: number; allowed: number } {
  const ends = [
    ...ceilings.map(({ settlesAt }) => settlesAt),
    ...effect.meshes.map(({ dissolve }) => dissolveSeconds(dissolve)),
  ];
  const wanted = Math.max(effect.step, ...ends);
  return {
    wanted,
    allowed: Math.max(Math.min(wanted, longestSeconds.part), ...ends.filter((end) => end <= longestSeconds.whole)),
  };
}

export async function countParticles(play: Play, pause: Pause): Promise<Counts> {
  const { effect, ceilings } = play;
  const { wanted, allowed } = secondsToPlay(play);
  const end = Math.ceil(allowed / effect.step);
  const onCpu = runsOnCpu(effect);
  const least = ceilings.map(({ isGameDriven, particles }) => (isGameDriven ? particles : 0));
  const systems = onCpu.map(() => ({ peak: 0, firstStep: 0, lastStep: 0, isUnmeasured: false, counted: 0 }));
  const busiestSteps = [1, 1];
  let [peak, cpuPeak, mostSeen, mostLiving, steps, work] = [0, 0, 0, 0, 1, 0];
  const note = (countOf: (index: number) => number): void => {
    const counts = systems.map((_, index) => Math.max(countOf(index), least[index]));
    peak = Math.max(peak, sum(counts));
    cpuPeak = Math.max(cpuPeak, sum(counts.filter((_, index) => onCpu[index])));
  };
  const simulation = startOnCpu(play);
  const aliveIn = (index: number): number => simulation.systems[index].particles.status.count;
  try {
    while (simulation.playing && simulation.steps < end && work < mostParticleSteps) {
      await pause(Math.max(simulation.steps / end, work / mostParticleSteps));
      simulation.advance(effect.step);
      const step = simulation.steps;
      let [total, living] = [0, 0];
      for (const [index, system] of systems.entries()) {
        const count = aliveIn(index);
        if (count === 0) continue;
        if (system.peak === 0) system.firstStep = system.lastStep = step;
        if (system.lastStep === step - 1) system.lastStep = step;
        system.peak = Math.max(system.peak, count);
        [total, living] = [total + count, living + 1];
      }
      if (total > mostSeen) [mostSeen, busiestSteps[0]] = [total, step];
      if (living > mostLiving) [mostLiving, busiestSteps[1]] = [living, step];
      if (total > 0 || effect.meshes.length > 0 || simulation.systems.some(({ trails }) => trails?.bound)) steps = step;
      note(aliveIn);
      work += total;
    }
    const played = simulation.playing ? (simulation.steps + 1) * effect.step : Infinity;
    for (const [index, { system }] of allSystems(effect).entries()) {
      const [count, { particles, settlesAt, isGameDriven }] = [systems[index], ceilings[index]];
      // One that has been full, and whose particles keep their size, has no more to show.
      const isSteady = count.peak >= particles && !system.sizeOverLifetime.enabled;
      count.isUnmeasured = (settlesAt > played && !isSteady) || (isGameDriven && count.peak === 0);
      count.counted = Math.max(count.peak, count.isUnmeasured ? particles : least[index]);
    }
    // What was not seen may come at the busiest time of the rest.
    if (systems.some(({ isUnmeasured }) => isUnmeasured)) {
      note((index) => (systems[index].isUnmeasured || aliveIn(index) > 0 ? systems[index].counted : 0));
    }
    note(() => 0);
    return { systems, peak, cpuPeak, busiestSteps, steps, isPartial: wanted > played };
  } finally {
    simulation.dispose();
  }
}

export function withCapacities<Played extends Play>(play: Played, capacities: readonly number[]): Played {
  let index = 0;
  const effect = mapSystems(play.effect, (system) => ({
    ...system,
    main: { ...system.main, maxParticles: capacities[index++] },
  }));
  return { ...play, effect };
}

/** Plays it again with more room in the systems that filled up. A ring buffer is meant to be full. */
export async function findNeeds(
  play: Play,
  counts: Counts,
  pause: Pause,
): Promise<{ need: number; needIsMore: boolean }[]> {
  const mains = allSystems(play.effect).map(({ system }) => system.main);
  const isFull = mains.map(
    (main, i) =>
      main.ringBufferMode === 'disabled' &&
      !play.ceilings[i].isGameDriven &&
      counts.systems[i].peak >= main.maxParticles,
  );
  const spare = Math.floor(mostSpareParticles / isFull.filter(Boolean).length);
  const capacities = mains.map(({ maxParticles }, i) => maxParticles + (isFull[i] ? spare : 0));
  const roomy = isFull.includes(true) ? await countParticles(withCapacities(play, capacities), pause) : counts;
  return counts.systems.map(({ peak }, i) => {
    const need = Math.max(peak, isFull[i] ? roomy.systems[i].peak : 0);
    return { need, needIsMore: isFull[i] && (need >= capacities[i] || roomy.isPartial) };
  });
}
