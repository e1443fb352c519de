/** Gives a CPU system with much to do kernels of its own, which have its values built in. */
import type { Node } from '../../../shaders/language/graph';
import { type Kernel, passesThrough } from '../../../shaders/language/kernel';
import { interleave } from '../../../shaders/language/wasm/interleave';
import { memoized } from '../../base/memoized';
import { isFixed, type Known, specialize } from '../../compiler/specialize';
import { drawsBeams, drawsRingPieces } from '../../stack/render-modes/render-modes';
import { slot } from '../../stack/slots';
import { drawKernelsOf } from '../draw-list';
import type { JobShape } from '../executor';
import { ticksInStep } from '../scheduler';
import { trailCode } from '../trail-code';
import { compileInTurn } from './compile-in-turn';
import type { EffectPlan } from './effect-plan';
import type { SystemPlan } from './system-plan';

/** In particles: what a job costs by itself, and the least for a system that repays the time to compile. */
const jobCost = 16;
const leastWork = 300;

/** All that holds for a system that has no strays and is not hurried. */
function knownOf({ program, settings, schedule: { speed }, stepSeconds, stepsPerSecond }: SystemPlan): Known {
  const parameters = new Map([
    [slot.stepSeconds, stepSeconds],
    [slot.stepsPerSecond, stepsPerSecond],
    [slot.speed, speed],
    [slot.ticksPerStep, ticksInStep(stepSeconds * speed)],
    [slot.overridden, 0],
  ]);
  const known = { settings: settings.ints, parameters };
  // The game's `emit` is the only other way to be born.
  const born = specialize(program.requestedBirth ?? program.birth, known).appends[0].values;
  const isUniform = (node: Node, i: number): boolean => passesThrough(node, i) && isFixed(born[i]);
  const columns = program.update.appends[0].values.map((node, i) => (isUniform(node, i) ? born[i] : undefined));
  return { ...known, columns };
}

/** Those that run often, over the particles or over no columns at all. */
function busyKernelsOf({ program, system }: SystemPlan): Kernel[] {
  const isInPieces = drawsBeams(system) || drawsRingPieces(system);
  return [
    program.update,
    program.requestedBirth ?? program.birth,
    ...(isInPieces ? [] : drawKernelsOf(program, system, 'cpu').filter((kernel) => kernel !== 'sort')),
    ...(system.trails.enabled ? trailCode.code.busyTrailKernelsOf(program, system) : []),
  ];
}

function* tunedShapesOf(plan: SystemPlan): Generator<JobShape> {
  const known = knownOf(plan);
  const tuned = new Map<Kernel, Kernel>();
  for (const general of busyKernelsOf(plan)) {
    const kernel = { ...specialize(general, known), reorder: interleave };
    yield { kernel, mostItems: plan.placement.mostItems };
    tuned.set(general, kernel);
  }
  plan.tuned = tuned;
  if (plan.awaitsMovers) yield* tunedShapesOf(plan.with('meetsMovers'));
}

const tuningOf = memoized((plan: SystemPlan) => compileInTurn(plan.executor, tunedShapesOf(plan)));

/** For so many instances. */
export function tune({ systems, forecast }: EffectPlan, instances: number): Promise<unknown> {
  const isBusy = ({ placement, active }: SystemPlan, index: number): boolean =>
    active && placement.backend === 'cpu' && instances * (forecast.peaks[index] + jobCost) >= leastWork;
  return Promise.all(systems.filter(isBusy).map(tuningOf));
}
