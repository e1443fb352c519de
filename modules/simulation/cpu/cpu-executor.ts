import { memoized } from '../../base/memoized';
import type { Settings } from '../../compiler/compiled-system';
import type { Kernel, StreamLayout } from '../../../shaders/language/kernel';
import { call } from '../../../shaders/language/wasm/calling';
import { slot } from '../../stack/slots';
import { parameters } from '../parameters';
import { type Executor, type JobShape, noLimit } from '../executor';
import { CpuKernel } from './cpu-kernel';
import { CpuStream, drainedWords } from './cpu-stream';
import { heap } from './heap';

/** As in `chores.wgsl`. */
const largestSum = 2 ** 30;
const shelfBytes = 2 ** 20;
const mostInSlice = drainedWords / 8;
const callBuffers = call.buffer(0);
const callEntries = call.entries(0);

/** Runs kernels as WebAssembly SIMD, at once and without allocating. */
export class CpuExecutor implements Executor {
  private static instance?: CpuExecutor;
  readonly heap = heap;
  /** Holds the settings that jobs have used. When it is full, a new one takes its place. */
  shelf = { address: 0, bytes: 0, used: 0 };

  private readonly compiled = memoized((kernel: Kernel) => new CpuKernel(kernel));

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

  run(
    kernel: Kernel,
    settings: Settings,
    given: CpuStream | number,
    target: CpuStream,
    secondTarget: CpuStream | undefined,
    lookups: readonly CpuStream[] | undefined,
    limit: number,
    stamp: number,
  ): void {
    const { used } = settings;
    let at = 0;
    while (at < used.length && used[at] !== kernel) at += 2;
    if (at === used.length) used.push(kernel, this.compiled(settings.kernels?.get(kernel) ?? kernel));
    const { first, second, expands, run } = used[at + 1] as CpuKernel;
    const source = typeof given === 'number' ? undefined : given;
    let items = source === undefined ? Math.min(given as number, noLimit) | 0 : source.count;
    items = Math.min(items, limit - (first.extends ? target.count : 0));
    if (expands > 0) items = Math.min(items, lookups![expands - 1].total);
    const isDrained = target.drain !== undefined;
    // Of the kernels that draw, only those with lookups ask where in their job an item is.
    const slice = isDrained && source && !lookups ? Math.min(items, mostInSlice) : items;
    first.makeRoom(target, slice, source, limit);
    second?.makeRoom(secondTarget!, items, source, limit);
    if (items <= 0) return;

    if (settings.home !== this.shelf) this.shelve(settings);
    const { words } = heap;
    parameters.ints[slot.settings] = settings.offset - (parameters.address >>> 2);
    words[callBuffers] = parameters.address;
    for (let i = 0; lookups && i < lookups.length; i++) {
      words[callBuffers + i + 1] = lookups[i].address;
      words[callEntries + i + 1] = lookups[i].count;
    }
    words[call.items] = slice;
    if (source) {
      words[call.source] = source.address;
      words[call.sourceStride] = source.stride;
    }
    first.describe(target);
    second?.describe(secondTarget!);
    run();
    first.tally(target, slice, stamp);
    second?.tally(secondTarget!, items, stamp);
    if (isDrained) this.drainAndGoOn(used[at + 1] as CpuKernel, items - slice, target, stamp);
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

  time(work: () => void, report: (milliseconds: number) => void): void {
    const start = performance.now();
    work();
    report(performance.now() - start);
  }

  /** After the first slice of a job that draws. */
  private drainAndGoOn({ first, run }: CpuKernel, left: number, target: CpuStream, stamp: number): void {
    for (target.drainIfFull(); left > 0; left -= mostInSlice) {
      const items = Math.min(left, mostInSlice);
      first.makeRoom(target, items, undefined, noLimit);
      heap.words[call.items] = items;
      heap.words[call.source] += 4 * mostInSlice;
      first.describe(target);
      run();
      first.tally(target, items, stamp);
      target.drainIfFull();
    }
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
}
