/** Gives a CPU system with much to do kernels of its own, which have its values built in. */
import type { Node } from '../../../shaders/language/graph';
import { type Kernel, passesThrough } from '../../../shaders/language/kernel';
import { interleave } from '../../../shaders/language/wasm/interleave';
import { memoized } from '../../base/memoized';
import { Settings } from '../../compiler/compiled-system';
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

/** In particles: what a job costs by itself. */
const jobCost = 16;
/** Likewise: what repays the time to compile. A birth kernel takes the longest, and runs the least. */
const leastWork = { frame: 300, birth: 20_000 };

const birthKernelOf = ({ program }: SystemPlan): Kernel => program.requestedBirth ?? program.birth;

/** All that holds for a system that has not strayed. */
const knownOf = memoized((plan: SystemPlan): Known => {
  const { program, settings, stepSeconds, stepsPerSecond } = plan;
  const { speed } = plan.schedule;
  const parameters = new Map([
    [slot.stepSeconds, stepSeconds],
    [slot.stepsPerSecond, stepsPerSecond],
    [slot.speed, speed],
    [slot.ticksPerStep, ticksInStep(stepSeconds * speed)],
    [slot.overridden, 0],
  ]);
  const known = { settings: settings.ints, parameters };
  // The game's `emit` is the only other way to be born.
  const born = specialize(birthKernelOf(plan), known).appends[0].values;
  const isUniform = (node: Node, i: number): boolean => passesThrough(node, i) && isFixed(born[i]);
  const columns = program.update.appends[0].values.map((node, i) => (isUniform(node, i) ? born[i] : undefined));
  return { ...known, columns };
});

/** Those that run in every frame, over the particles or over no columns at all. */
function busyKernelsOf({ program, system }: SystemPlan): Kernel[] {
  const isInPieces = drawsBeams(system) || drawsRingPieces(system);
  return [
    program.update,
    ...(isInPieces ? [] : drawKernelsOf(program, system, 'cpu').filter((kernel) => kernel !== 'sort')),
    ...(system.trails.enabled ? trailCode.code.busyTrailKernelsOf(program, system) : []),
  ];
}

async function tuneSystem(plan: SystemPlan, work: number): Promise<void> {
  const births = work >= leastWork.birth ? [birthKernelOf(plan)] : [];
  const made = new Map<Kernel, Kernel>();
  function* shapes(): Generator<JobShape> {
    for (const general of [...busyKernelsOf(plan), ...births]) {
      if (made.has(general) || plan.tuned.kernels?.has(general)) continue;
      const kernel = { ...specialize(general, knownOf(plan)), reorder: interleave };
      made.set(general, kernel);
      yield { kernel, mostItems: plan.placement.mostItems };
    }
  }
  await compileInTurn(plan.executor, shapes());
  // Only now, so that no job is given a kernel that does not compile.
  if (made.size > 0) plan.tuned = new Settings(plan.settings.ints, new Map([...made, ...(plan.tuned.kernels ?? [])]));
  if (plan.awaitsMovers) await tuneSystem(plan.with('meetsMovers'), work);
}

/** For so many instances. */
export function tune({ systems, forecast }: EffectPlan, instances: number): Promise<unknown> {
  return Promise.all(
    systems.map((plan, index) => {
      const work = instances * (forecast.peaks[index] + jobCost);
      const isBusy = plan.active && plan.placement.backend === 'cpu' && work >= leastWork.frame;
      return isBusy && tuneSystem(plan, work);
    }),
  );
}
