import { entriesIn, itemIndex, type Kernel, lookup } from '../../../shaders/language/kernel';
import { Settings } from '../../compiler/compiled-system';
import { CpuStream } from '../../simulation/cpu/cpu-stream';
import { type Executor, noLimit, type Stream } from '../../simulation/executor';

const kernels = new Map<number, Kernel>();
const settings = new Settings(new Int32Array(0));

function kernelFor(width: number): Kernel {
  if (!kernels.has(width)) {
    const record = lookup(1).plus(itemIndex().mul(width));
    const values = Array.from({ length: width }, (_, word) => record.int(word).node);
    const when = itemIndex().less(entriesIn(1));
    kernels.set(width, { name: 'gather', appends: [{ mode: 'extend', layout: 'records', when, values }] });
  }
  return kernels.get(width)!;
}

/** Adds one stream of records to the end of another. On the GPU, where the count is known, a kernel does it. */
export function gather(records: Stream, into: Stream, executor: Executor): void {
  if (!(records instanceof CpuStream && into instanceof CpuStream)) {
    const kernel = kernelFor(into.width);
    const job = { kernel, settings, items: records.bound, targets: [into], lookups: [records] };
    return executor.run({ ...job, limit: noLimit, stamp: 0 });
  }
  into.append(records);
}
