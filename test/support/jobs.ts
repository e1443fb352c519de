import { Settings } from '../../modules/compiler/compiled-system';
import { type Executor, type Job, noLimit, type Stream } from '../../modules/simulation/executor';
import type { Append, Kernel } from '../../shaders/language/kernel';
import type { Bool, Int } from '../../shaders/language/scalars';

export const kernelOf = (mode: Append['mode'], layout: Append['layout'], when: Bool, values: Int[]): Kernel => ({
  name: mode,
  appends: [{ mode, layout, when, values: values.map(({ node }) => node) }],
});

/** Gives a function that runs a kernel with one word of settings. */
export const runnerOn =
  (executor: Executor) =>
  (kernel: Kernel, value: number, items: Stream | number, target: Stream, more: Partial<Job> = {}) => {
    const settings = new Settings(Int32Array.of(value));
    executor.run({ kernel, settings, items, targets: [target], limit: noLimit, stamp: 0, ...more });
  };
