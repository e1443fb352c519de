import { memoized } from '../../base/memoized';
import type { StreamLayout } from '../../../shaders/language/kernel';
import { binding, call, groupSize } from '../../../shaders/language/wgsl/calling';
import { workgroupsOf } from '../../../shaders/language/wgsl/emit-wgsl';
import type { Executor, Job } from '../executor';
import { slot } from '../../stack/slots';
import { parameters } from '../parameters';
import { type BufferEntry, Commands, usage } from './commands';
import { GpuStream, headerBytes } from './gpu-stream';
import { Pipelines } from './pipelines';

/** See `slots.wgsl`. */
const slotBytesPerGroup = 10 * 4;

/** Runs kernels as WGSL compute passes. It queues work and never waits for it. */
export class GpuExecutor implements Executor {
  static readonly on = memoized((device: GPUDevice) => new GpuExecutor(device));

  readonly commands: Commands;
  private readonly pipelines: Pipelines;
  private readonly callWords = new Int32Array(call.words);
  private slots?: GPUBuffer;
  private timer?: { queries: GPUQuerySet; results: GPUBuffer };

  private constructor(readonly device: GPUDevice) {
    this.commands = new Commands(device);
    this.pipelines = new Pipelines(device);
  }

  capacity(width: number): number {
    const { maxStorageBufferBindingSize, maxBufferSize, maxComputeWorkgroupsPerDimension } = this.device.limits;
    const bytes = Math.min(maxStorageBufferBindingSize, maxBufferSize) - headerBytes;
    return Math.min(Math.floor(bytes / (4 * width)), maxComputeWorkgroupsPerDimension * groupSize);
  }

  createStream(layout: StreamLayout, width: number): GpuStream {
    return new GpuStream(this.commands, layout, width);
  }

  async compile(): Promise<void> {}

  isCompiled(): boolean {
    return true;
  }

  run(job: Job): void {
    const { kernel, limit, lookups = [] } = job;
    const targets = job.targets as readonly GpuStream[];
    const source = typeof job.items === 'number' ? undefined : (job.items as GpuStream);
    const items = Math.min(source ? source.bound : (job.items as number), limit);
    if (items === 0) {
      targets.forEach((target, t) => kernel.appends[t].mode === 'replace' && target.bound > 0 && target.clear());
      return;
    }

    const groups = Math.ceil(items / groupSize);
    const entries: BufferEntry[] = [
      { binding: binding.slots, resource: { buffer: this.slotsFor(groups * targets.length) } },
    ];
    if (source) entries.push({ binding: binding.source, resource: { buffer: source.buffer } });
    lookups.forEach((stream, i) =>
      entries.push({ binding: binding.lookup(i + 1), resource: { buffer: (stream as GpuStream).buffer } }),
    );
    targets.forEach((target, t) => {
      const { mode } = kernel.appends[t];
      if (mode === 'replace') target.abandon();
      if (mode === 'update') target.flip();
      else
        target.admit(
          items,
          t === 0 ? limit : Infinity,
          Math.min(source && mode === 'replace' ? source.capacity : limit, this.capacity(target.width)),
        );
      this.callWords[call.stride(t)] = target.capacity;
      entries.push({ binding: binding.target(t), resource: { buffer: target.buffer } });
    });
    this.callWords[call.count] = items;
    this.callWords[call.limit] = limit;
    this.callWords[call.stamp] = job.stamp;
    this.callWords[call.sourceStride] = source?.capacity ?? 0;
    parameters.ints[slot.settings] = parameters.length;
    const words = new Int32Array(parameters.length + job.settings.ints.length);
    words.set(parameters.ints.subarray(0, parameters.length));
    words.set(job.settings.ints, parameters.length);
    entries.push({ binding: binding.call, resource: this.commands.upload(this.callWords, words) });

    const { layout, passes } = this.pipelines.forKernel(kernel, { hasSource: !!source, lookups: lookups.length });
    const encoder = this.commands.compute();
    encoder.setBindGroup(0, this.commands.bindGroup(layout, entries));
    for (const { name, pipeline } of passes) {
      encoder.setPipeline(pipeline);
      encoder.dispatchWorkgroups(workgroupsOf(name, groups));
    }
  }

  accumulate({ width, buffer }: GpuStream): void {
    const pipeline = this.pipelines.accumulator(width);
    const entries = [{ binding: 0, resource: { buffer } }];
    const encoder = this.commands.compute();
    encoder.setPipeline(pipeline);
    encoder.setBindGroup(0, this.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    encoder.dispatchWorkgroups(1);
  }

  submit(): void {
    this.commands.submit();
  }

  submitSoon(): void {
    this.commands.submitSoon();
  }

  time(work: () => void, report: (milliseconds: number) => void): void {
    if (!this.device.features.has('timestamp-query')) return work();
    const { queries, results } = (this.timer ??= {
      queries: this.device.createQuerySet({ type: 'timestamp', count: 2 }),
      results: this.device.createBuffer({ size: 16, usage: usage.queryResolve | usage.copySource }),
    });
    this.commands.computeTimed(queries);
    const pass = this.commands.compute();
    work();
    // A stream that grows ends the pass, which then holds only a part of the work.
    if (this.commands.compute() !== pass) return;
    this.commands.copies().resolveQuerySet(queries, 0, 2, results, 0);
    this.commands.download(results, 16).then(
      (bytes) => {
        const [start, end] = new BigInt64Array(bytes);
        report(Number(end - start) / 1e6);
      },
      // Only a lost device fails here, and its owner hears of that.
      () => {},
    );
  }

  private slotsFor(groups: number): GPUBuffer {
    const size = groups * slotBytesPerGroup;
    if (this.slots && this.slots.size >= size) return this.slots;
    if (this.slots) this.commands.retire(this.slots);
    return (this.slots = this.device.createBuffer({ label: 'kunai slots', size: 2 * size, usage: usage.storage }));
  }
}
