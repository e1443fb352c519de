import { Settings } from '../../modules/compiler/compiled-system';
import { type Executor, noLimit, type Stream } from '../../modules/simulation/executor';
import type { Job } from '../../modules/simulation/gpu/job';
import type { Append, Kernel } from '../../shaders/language/kernel';
import type { Bool, Int } from '../../shaders/language/scalars';

export const kernelOf = (mode: Append['mode'], layout: Append['layout'], when: Bool, values: Int[]): Kernel => ({
  name: mode,
  appends: [{ mode, layout, when, values: values.map(({ node }) => node) }],
});

export function runJob(executor: Executor, job: Partial<Job>) {
  const { kernel, settings, items, targets, lookups, limit = noLimit, stamp = 0 } = job as Job;
  executor.run(kernel, settings, items, targets[0], targets[1], lookups, limit, stamp);
}

/** Gives a function that runs a kernel with one word of settings. */
export const runnerOn =
  (executor: Executor) =>
  (kernel: Kernel, value: number, items: Stream | number, target: Stream, more: Partial<Job> = {}) => {
    runJob(executor, { kernel, settings: new Settings(Int32Array.of(value)), items, targets: [target], ...more });
  };
