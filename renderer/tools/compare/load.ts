/** Scales how many particles an effect has, for the preview alone. */
import { largestValue } from '../../../modules/fields/curves';
import type { MinMaxCurve } from '../../../modules/fields/values';
import { editorWorld } from '../../../modules/authoring/editor-world';
import { limits } from '../../../modules/base/limits';
import { allSystems, type Effect, mapSystems, type System } from '../../../modules/format/effect';
import type { Assets } from '../../../modules/assets/assets';
import { stepsIn } from '../../../modules/simulation/clock';
import { EffectSimulation } from '../../../modules/simulation/effect-simulation';
import { rolesOf } from '../../document/system-roles';
import { firstPassSeconds } from '../../viewport/preview/timing';
import { lifetimeOf } from '../../../modules/compiler/forecast/lifetime';
import { parse, type Statement } from '../../../modules/fields/expressions/parse';

/** Particles alive at the effect's fullest. */
export const loadCounts = [1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6, 2e6, 4e6];
export const instanceCounts = [1, 10, 30, 100, 300, 1000];
/** In all the instances of a side. */
export const mostParticles = loadCounts.at(-1)!;

const sampledParticles = 10_000;
const sampledSteps = 900;

/** Its value is its last statement. */
function scaledText(text: string, factor: number): string {
  const { from, to } = (parse(text).at(-1) as Statement & { kind: 'term' }).term;
  return `${text.slice(0, from)};(${text.slice(from, to)}) * ${factor}`;
}

function scaled(value: MinMaxCurve, factor: number): MinMaxCurve {
  if (typeof value === 'number') return value * factor;
  if ('min' in value) return { min: value.min * factor, max: value.max * factor };
  if ('expression' in value) return { expression: scaledText(value.expression, factor) };
  return { ...value, multiplier: (value.multiplier ?? 1) * factor };
}

function scaledEmission({ emission }: System, factor: number): System['emission'] {
  return {
    ...emission,
    rateOverTime: scaled(emission.rateOverTime, factor),
    rateOverDistance: scaled(emission.rateOverDistance, factor),
    bursts: emission.bursts.map((burst) => ({ ...burst, count: scaled(burst.count, factor) })),
  };
}

/** Sub-emitters multiply with their parents, and so keep their own emission. */
export function withShare(system: System, factor: number, sizeFactor: number, isSubEmitter: boolean): System {
  const { main } = system;
  return {
    ...system,
    emission: isSubEmitter ? system.emission : scaledEmission(system, factor),
    main: {
      ...main,
      maxParticles: Math.min(Math.ceil(main.maxParticles * factor), limits.systemParticles),
      startSize: scaled(main.startSize, sizeFactor),
      startSizeY: scaled(main.startSizeY, sizeFactor),
      startSizeZ: scaled(main.startSizeZ, sizeFactor),
    },
  };
}

/**
 * More particles are also smaller, so that they cover as much of the screen as before: a million full-size sprites
 * would measure nothing but overdraw.
 */
export function withLoad(effect: Effect, factor: number): Effect {
  if (factor === 1) return effect;
  const roles = rolesOf(effect);
  const shrink = Math.min(1, factor ** -0.5);
  let index = 0;
  return mapSystems(effect, (system) => withShare(system, factor, shrink, roles[index++].emittedBy.length > 0));
}

function roughCount(system: System): number {
  const { main, emission } = system;
  const inBursts = emission.bursts.reduce((sum, { count }) => sum + largestValue(count), 0);
  const byRate = largestValue(emission.rateOverTime) * lifetimeOf(system).seconds;
  return emission.enabled ? Math.min(main.maxParticles, inBursts + byRate) : 0;
}

export interface Peak {
  /** The most particles alive at once, as authored. It is 0 if the effect emits nothing by itself. */
  readonly peak: number;
  /** When it first comes close to that. */
  readonly seconds: number;
}

/** What `withLoad` needs to reach a count. */
export function factorFor(count: number, peak: number): number {
  if (peak === 0) throw new Error('this effect emits nothing by itself, so there is nothing to scale.');
  return count / peak;
}

/** Plays a thinned copy, since sub-emitters, curves and collisions leave no formula for it. */
export function peakOf(effect: Effect, assets?: Assets): Peak {
  const rough = allSystems(effect).reduce((sum, { system }) => sum + roughCount(system), 0);
  const factor = Math.min(1, sampledParticles / rough);
  const simulation = new EffectSimulation(withLoad(effect, factor), { backend: 'cpu', assets, world: editorWorld });
  try {
    simulation.restart();
    const counts = Array.from(
      { length: Math.min(stepsIn(firstPassSeconds(effect), effect.step), sampledSteps) },
      () => {
        simulation.advance(effect.step);
        return simulation.alive;
      },
    );
    const most = Math.max(0, ...counts);
    return { peak: most / factor, seconds: (counts.findIndex((count) => count >= 0.95 * most) + 1) * effect.step };
  } finally {
    simulation.dispose();
  }
}
