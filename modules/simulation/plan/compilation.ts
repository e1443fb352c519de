import { memoized } from '../../base/memoized';
import { nextTask, sliceMilliseconds } from '../../base/slices';
import { shiftKernelOf } from '../../compiler/shift-origin';
import { drawsBeams, drawsRingPieces } from '../../stack/render-modes/render-modes';
import { beamCode } from '../beam-code';
import { drawKernelsOf, ringPieceCode } from '../draw-list';
import type { JobShape } from '../executor';
import { trailCode } from '../trail-code';
import type { EffectPlan } from './effect-plan';
import type { SystemPlan } from './system-plan';

/** Every job that playing and drawing a system may run. It is a generator, since building each kernel takes a while. */
function* jobShapesOf({ program, system, placement: { mostItems, backend }, space }: SystemPlan): Generator<JobShape> {
  yield { kernel: program.update, mostItems };
  void program.updateReadsTimeOrPlace;
  yield { kernel: program.requestedBirth ?? program.birth, mostItems };
  const others = [program.birth, program.trim, program.report, ...program.requests.map(({ kernel }) => kernel)];
  if (space === 'world') others.push(shiftKernelOf(program));
  for (const kernel of [...others, ...drawKernelsOf(program, system, backend)]) if (kernel) yield { kernel, mostItems };
  if (drawsBeams(system)) yield* beamCode.code.beamShapesOf(program, system, mostItems);
  if (drawsRingPieces(system)) yield ringPieceCode.code.shapeOfPieces(program, system, mostItems);
  if (system.trails.enabled) yield* trailCode.code.trailShapesOf(program, system, mostItems);
}

/** Systems take turns, so that many that load at once still leave room for frames. */
let turns: Promise<unknown> = Promise.resolve();
let sliceEnd = 0;

/** For the system as it is, and as it will be once a collider moves. */
async function compileJobs(plan: SystemPlan): Promise<void> {
  const compiling: Promise<void>[] = [];
  const build = async (variant: SystemPlan): Promise<void> => {
    for (const shape of jobShapesOf(variant)) {
      compiling.push(plan.executor.compile([shape]));
      if (performance.now() < sliceEnd) continue;
      await nextTask();
      sliceEnd = performance.now() + 2 * sliceMilliseconds;
    }
    if (variant.awaitsMovers) await build(variant.with('meetsMovers'));
  };
  const built = turns.then(() => build(plan));
  turns = built.catch(() => {});
  await built;
  await Promise.all(compiling);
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
    return (this.running ??= compileJobs(this.plan)
      .catch(() => {})
      .finally(() => (this.plan.isReady = true)));
  }
}

export const compilationOf = memoized((plan: SystemPlan) => new Compilation(plan));

/** Builds every kernel that an effect may need, without holding up a frame. */
export function compilePlan({ systems }: EffectPlan): Promise<unknown> {
  return Promise.all(systems.map((system) => compilationOf(system).run()));
}
