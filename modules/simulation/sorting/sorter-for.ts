import { memoized } from '../../base/memoized';
import { CpuExecutor } from '../cpu/cpu-executor';
import { CpuSorter } from '../cpu/sorter';
import type { Executor } from '../executor';
import type { GpuExecutor } from '../gpu/gpu-executor';
import type { Sorter } from './sorter';

/** All the systems of a back end share one sorter, and so its working memory. */
export const sorterFor = memoized((executor: Executor): Sorter =>
  executor instanceof CpuExecutor ? new CpuSorter() : (executor as GpuExecutor).sorter,
);
