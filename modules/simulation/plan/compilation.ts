import { lazy } from '../../base/lazy';
import { memoized } from '../../base/memoized';
import { shiftKernelOf } from '../../compiler/shift-origin';
import { drawsBeams, drawsRingPieces } from '../../stack/render-modes/render-modes';
import { beamCode } from '../beam-code';
import { drawKernelsOf, ringPieceCode } from '../draw-list';
import type { JobShape } from '../executor';
import { trailCode } from '../trail-code';
import { compileInTurn } from './compile-in-turn';
import type { EffectPlan } from './effect-plan';
import type { SystemPlan } from './system-plan';

/**
 * Every job that playing and drawing a system may run, as it is and once a collider moves. It is a generator, since
 * building each kernel takes a while.
 */
function* jobShapesOf(plan: SystemPlan): Generator<JobShape> {
  const { program, system, space } = plan;
  const { mostItems, backend } = plan.placement;
  yield { kernel: program.update, mostItems };
  void program.updateReadsTimeOrPlace;
  yield { kernel: program.requestedBirth ?? program.birth, mostItems };
  const others = [program.birth, program.trim, program.report, ...program.requests.map(({ kernel }) => kernel)];
  if (space === 'world') others.push(shiftKernelOf(program));
  for (const kernel of [...others, ...drawKernelsOf(program, system, backend)]) if (kernel) yield { kernel, mostItems };
  if (drawsBeams(system)) yield* beamCode.code.beamShapesOf(program, system, mostItems);
  if (drawsRingPieces(system)) yield ringPieceCode.code.shapeOfPieces(program, system, mostItems);
  if (system.trails.enabled) yield* trailCode.code.trailShapesOf(program, system, mostItems);
  if (plan.awaitsMovers) yield* jobShapesOf(plan.with('meetsMovers'));
}

class Compilation {
  private running?: Promise<unknown>;

  constructor(private readonly plan: SystemPlan) {}

  /** Whether no job of the system would wait for a GPU compiler. Asking starts the compiling. */
  get isCompiled(): boolean {
    if (this.plan.isReady || this.plan.placement.backend === 'cpu') return true;
    void this.run();
    return false;
  }

  /** A failure shows in the job that needs the kernel. */
  run(): Promise<unknown> {
    return (this.running ??= compileInTurn(this.plan.executor, jobShapesOf(this.plan))
      .catch(() => {})
      .finally(() => (this.plan.isReady = true)));
  }
}

export const compilationOf = memoized((plan: SystemPlan) => new Compilation(plan));

/** Builds every kernel that an effect may need, without holding up a frame. */
export function compilePlan({ systems }: EffectPlan): Promise<unknown> {
  return Promise.all(systems.map((system) => compilationOf(system).run()));
}

const tuningCode = lazy(() => import('./tuning'));
/** In particles: what an instance costs by itself, and the least for which tuned kernels are worth their download. */
const instanceCost = 100;
const leastTuned = 2000;

/**
 * Makes an effect faster, if so many instances of it are much work. If that fails, it plays the same, with a warning. One kernel can take
 * longer than a frame, so this is only for when a game loads or preloads.
 */
export async function tunePlan(
  plan: EffectPlan,
  instances: number,
  logger?: { warn(message: string): void },
): Promise<void> {
  if (instances * (plan.forecast.peak + instanceCost) < leastTuned) return;
  try {
    await (await tuningCode.load()).tune(plan, instances);
  } catch (error) {
    logger?.warn(`An effect's kernels could not be tuned, so it may play more slowly. ${(error as Error).message}`);
  }
}
