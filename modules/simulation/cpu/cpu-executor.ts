import { memoized } from '../../base/memoized';
import type { Settings } from '../../compiler/compiled-system';
import type { Kernel, StreamLayout } from '../../../shaders/language/kernel';
import { call } from '../../../shaders/language/wasm/calling';
import { emitWasm } from '../../../shaders/language/wasm/emit-wasm';
import { slot } from '../../stack/slots';
import { parameters } from '../parameters';
import type { Executor, Job, JobShape } from '../executor';
import { CpuStream } from './cpu-stream';
import { heap } from './heap';

/** As in `chores.wgsl`. */
const largestSum = 2 ** 30;
const shelfBytes = 2 ** 20;

/** Runs kernels as WebAssembly SIMD, at once and without allocating. */
export class CpuExecutor implements Executor {
  private static instance?: CpuExecutor;
  readonly heap = heap;
  /** Holds the settings that jobs have used. When it is full, a new one takes its place. */
  private shelf = { address: 0, bytes: 0, used: 0 };

  private readonly compiled = memoized((kernel: Kernel): (() => void) => {
    const instance = new WebAssembly.Instance(new WebAssembly.Module(emitWasm(kernel)), {
      env: { memory: this.heap.memory },
    });
    const run = instance.exports.run as () => void;
    // V8 leaves compiling to the first call.
    heap.words[call.items] = 0;
    run();
    return run;
  });

  static shared(): CpuExecutor {
    return (CpuExecutor.instance ??= new CpuExecutor());
  }

  capacity(): number {
    return Infinity;
  }

  createStream(layout: StreamLayout, width: number): CpuStream {
    return new CpuStream(this.heap, layout, width);
  }

  async compile(shapes: readonly JobShape[]): Promise<void> {
    for (const { kernel } of shapes) if (kernel !== 'sort') this.compiled(kernel);
  }

  run(job: Job): void {
    const { appends, expands } = job.kernel;
    const targets = job.targets as readonly CpuStream[];
    const source = typeof job.items === 'number' ? undefined : (job.items as CpuStream);
    const room = job.limit - (appends[0].mode === 'extend' ? targets[0].bound : 0);
    const total = expands ? (job.lookups![expands - 1] as CpuStream).total : room;
    const items = Math.max(0, Math.min(source ? source.bound : (job.items as number), room, total));

    for (let t = 0; t < targets.length; t++) {
      if (appends[t].mode === 'replace') targets[t].clear();
      const ceiling = source && appends[t].mode === 'replace' ? source.capacity : job.limit;
      // A draw record may take several entries. The kernel writes those of four items at a time.
      const each = appends[t].values.length / targets[t].width;
      if (appends[t].mode !== 'update')
        targets[t].reserve(targets[t].bound + (each > 1 ? (items + 3) * each : items), ceiling);
    }
    if (items === 0) return;

    const kernel = this.compiled(job.kernel);
    this.describe(job, source, items);
    kernel();
    if (appends[0].mode === 'update') targets[0].address = heap.words[call.start] >>> 0;

    for (let t = 0; t < targets.length; t++) {
      const { status, address, entryBytes } = targets[t];
      const held = appends[t].mode === 'extend' ? status.count : 0;
      status.count = ((this.heap.words[call.cursor(t)] >>> 0) - address) / entryBytes;
      if (appends[t].mode === 'extend') status.offered += items;
      if (status.count - held < items) status.lastLoss = job.stamp;
    }
  }

  accumulate(stream: CpuStream): void {
    const { words } = this.heap;
    let sum = 0;
    for (let entry = 0, at = stream.address / 4; entry < stream.bound; entry++, at += stream.width) {
      const amount = words[at];
      words[at] = sum;
      sum = Math.min(sum + amount, largestSum);
    }
    stream.total = sum;
  }

  submit(): void {}

  submitSoon(): void {}

  time(work: () => void, report: (milliseconds: number) => void): void {
    const start = performance.now();
    work();
    report(performance.now() - start);
  }

  private shelve(settings: Settings): void {
    const { byteLength } = settings.ints;
    if (this.shelf.used + byteLength > this.shelf.bytes) {
      heap.free(this.shelf.address, this.shelf.bytes);
      const bytes = Math.max(shelfBytes, 2 * byteLength);
      this.shelf = { address: heap.allocate(bytes), bytes, used: 0 };
    }
    const { shelf } = this;
    settings.home = shelf;
    settings.offset = (shelf.address + shelf.used) >>> 2;
    heap.words.set(settings.ints, settings.offset);
    shelf.used += byteLength;
  }

  private describe({ kernel, settings, targets, lookups }: Job, source: CpuStream | undefined, items: number): void {
    if (settings.home !== this.shelf) this.shelve(settings);
    const { words } = heap;
    parameters.ints[slot.settings] = settings.offset - (parameters.address >>> 2);
    words[call.buffer(0)] = parameters.address;
    for (let i = 0; lookups && i < lookups.length; i++) {
      words[call.buffer(i + 1)] = (lookups[i] as CpuStream).address;
      words[call.entries(i + 1)] = lookups[i].bound;
    }
    words[call.items] = items;
    words[call.source] = source?.address ?? 0;
    words[call.sourceStride] = source?.stride ?? 0;
    for (let t = 0; t < targets.length; t++) {
      const { address, stride, entryBytes, bound } = targets[t] as CpuStream;
      words[call.cursor(t)] = address + (kernel.appends[t].mode === 'extend' ? bound * entryBytes : 0);
      words[call.stride(t)] = stride;
    }
    if (kernel.appends[0].mode !== 'update') return;
    // A stream that has crept as far as it may is moved back by its update.
    const { address, base, lastStart } = source!;
    words[call.start] = words[call.cursor(0)] = address < lastStart ? address : base;
    words[call.lastStart] = address < lastStart ? lastStart : 0;
  }
}
