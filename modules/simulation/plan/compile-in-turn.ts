import { nextTask, sliceMilliseconds } from '../../base/slices';
import type { Executor, JobShape } from '../executor';

/** Systems take turns, so that many that load at once still leave room for frames. */
let turns: Promise<unknown> = Promise.resolve();
let sliceEnd = 0;

export async function compileInTurn(executor: Executor, shapes: Iterable<JobShape>): Promise<void> {
  const compiling: Promise<void>[] = [];
  const built = turns.then(async () => {
    for (const shape of shapes) {
      const compiled = executor.compile([shape]);
      // Nothing awaits it until the last shape is built, and until then a failure would count as unhandled.
      compiled.catch(() => {});
      compiling.push(compiled);
      if (performance.now() < sliceEnd) continue;
      await nextTask();
      sliceEnd = performance.now() + 2 * sliceMilliseconds;
    }
  });
  turns = built.catch(() => {});
  await built;
  await Promise.all(compiling);
}
