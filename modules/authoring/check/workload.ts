/** An effect as the ship check plays it: with all that a game or another seed could set off. */
import type { Assets } from '../../assets/assets';
import { settleBackends } from '../../compiler/forecast/backends';
import { hasBlade } from '../../compiler/trail-marks';
import { most } from '../../fields/curve-range';
import { defaultsOf } from '../../fields/fields';
import { curveMode, ramp, type Vector3 } from '../../fields/values';
import { allSystems, type Effect, type EffectMesh, mapSystems, type System } from '../../format/effect';
import { linksOf } from '../../format/links';
import { dissolveSeconds } from '../../simulation/dissolve/seconds';
import { emission as emissionModule } from '../../stack/emission';
import { withEveryStart } from '../signal-times';
import { canFire, type Ceiling, ceilingsOf, emitsByDistance, type Link } from './ceilings';
import { type Counts, countParticles, type Play, withCapacities } from './counts';
import { partOf, type Pause } from './measurement';
import { atItsBusiest } from './busiest';

/** An effect that emits by distance, or that has a blade, flies round a circle. */
export const flight = { speed: 10, radius: 2 };

export interface Workload extends Play {
  readonly counts: Counts;
}

function placeAt(seconds: number): Vector3 {
  const angle = (seconds * flight.speed) / flight.radius;
  return [flight.radius * Math.cos(angle), 0, flight.radius * Math.sin(angle)];
}

/** A blade that no socket carries sweeps only when a game moves it. */
function awaitsSwing({ meshes }: Effect, system: System): boolean {
  const { tip } = system.trails.blade;
  return hasBlade(system) && !meshes.some(({ sockets }) => tip && sockets.some(({ point }) => point === tip));
}

/** Every burst fires, at its largest. A system that a game emits into gets one particle, to be drawn by. */
function withEveryBurst(system: System, { isCalled }: Ceiling): System {
  const { emission, main } = system;
  if (isCalled) {
    const burst = { ...defaultsOf(emissionModule.fields.bursts.item), count: 1 };
    return { ...system, main: { ...main, startDelay: 0 }, emission: { ...emission, enabled: true, bursts: [burst] } };
  }
  const bursts = emission.bursts.map((burst) => {
    const isRandom = ['twoConstants', 'twoCurves'].includes(curveMode(burst.count));
    return { ...burst, count: isRandom ? most(burst.count) : burst.count, probability: Math.ceil(burst.probability) };
  });
  return { ...system, emission: { ...emission, bursts } };
}

/** A dissolve that stands still is one that a game runs, and only then does its edge give particles. */
function withRunningDissolves(effect: Effect): EffectMesh[] {
  const hasEdge = allSystems(effect).some(
    ({ system: { shape } }) => shape.enabled && shape.shapeType === 'dissolveEdge',
  );
  return effect.meshes.map((mesh) =>
    hasEdge && dissolveSeconds(mesh.dissolve) === 0
      ? { ...mesh, dissolve: { ...mesh.dissolve, amount: { curve: ramp(0, 1) } } }
      : mesh,
  );
}

/** Enough for a rare event to come several times among the parent's particles. */
const expectedEvents = 8;

/** Each sub-emitter that never fired fires at its parent's death. None if that changes nothing. */
function withEveryLink(effect: Effect, { systems }: Counts): Effect | undefined {
  const links = linksOf(allSystems(effect));
  let [index, isChanged] = [-1, false];
  const changed = mapSystems(effect, (system) => {
    const [{ peak }, children] = [systems[++index], links[index].subEmitters];
    const subEmitters = system.subEmitters.subEmitters.map((link, entry): Link => {
      const child = children[entry];
      if (child === undefined || peak === 0 || systems[child].peak > 0 || !canFire(system, link)) return link;
      const type = link.type === 'birth' ? 'birth' : 'death';
      const emitProbability = Math.min(Math.max(link.emitProbability, expectedEvents / peak), 1);
      isChanged ||= type !== link.type || emitProbability > link.emitProbability;
      return { ...link, type, emitProbability };
    });
    return { ...system, subEmitters: { ...system.subEmitters, subEmitters } };
  });
  return isChanged ? changed : undefined;
}

export async function workloadOf(given: Effect, assets: Assets | undefined, pause: Pause): Promise<Workload> {
  const original = withEveryStart(given);
  const ceilings = ceilingsOf(original);
  const flies = allSystems(original).some(
    ({ system }, i) =>
      !ceilings[i].isSubEmitter &&
      (awaitsSwing(original, system) || (ceilings[i].particles > 0 && emitsByDistance(system))),
  );
  let index = 0;
  const effect = mapSystems({ ...settleBackends(original, true), meshes: withRunningDissolves(original) }, (system) =>
    withEveryBurst(atItsBusiest(system), ceilings[index++]),
  );
  let play: Play = { effect, ceilings, assets, placeAt: flies ? placeAt : undefined };
  for (let round = 0; ; round++) {
    const counts = await countParticles(play, partOf(pause, 1 - 2 ** -round, 1 - 2 ** -(round + 1)));
    const next = withEveryLink(play.effect, counts);
    if (!next) return { ...play, counts };
    play = { ...play, effect: next };
  }
}

/** Of a system that a game drives, so that a game's half a million can be drawn where there is no GPU. */
const mostSampled = 4000;

/** The workload to draw, and for each system how many particles each drawn one stands for. */
export function sampleOf(workload: Workload): { sample: Workload; weights: number[] } {
  const { effect, ceilings, counts } = workload;
  const mains = allSystems(effect).map(({ system }) => system.main);
  const capacities = mains.map(({ maxParticles }, i) =>
    ceilings[i].isGameDriven && counts.systems[i].peak > mostSampled ? mostSampled : maxParticles,
  );
  const weights = counts.systems.map(({ peak, counted }, i) => {
    const isKeptFull = mains[i].ringBufferMode !== 'disabled' && !ceilings[i].isCalled;
    return peak === 0 ? 1 : (isKeptFull ? counted : peak) / Math.min(peak, capacities[i]);
  });
  return { sample: withCapacities(workload, capacities), weights };
}
