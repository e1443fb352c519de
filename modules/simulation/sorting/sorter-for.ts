import { memoized } from '../../memoized';
import { CpuSorter } from '../cpu/sorter';
import type { Executor } from '../executor';
import { GpuExecutor } from '../gpu/gpu-executor';
import { GpuSorter } from '../gpu/sorter';
import type { Sorter } from './sorter';

/** All the systems of a back end share one sorter, and so its working memory. */
export const sorterFor = memoized((executor: Executor): Sorter =>
  executor instanceof GpuExecutor ? new GpuSorter(executor.commands) : new CpuSorter(),
);
