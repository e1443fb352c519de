import type { StreamLayout } from '../../../shaders/language/kernel';
import { grownCapacity, type Stream, type StreamStatus } from '../executor';
import type { Heap } from './heap';

/** Kernels read and write whole groups of four, past the last entry. */
const slack = 4;
/** In columns this long, the oldest die without the rest moving up: the stream creeps forward, into spare room. */
const longColumns = 2044;
/** In bytes. Columns up to this long lie close together. */
const shortStride = 512;
/** In words. The processor fetches longer columns ahead by itself. */
const mostPrefetched = 2048;
/** About half of what a core's own cache holds. Each upload has a cost of its own. */
export const drainedWords = 2 ** 16;

export class CpuStream implements Stream {
  count = 0;
  offered = 0;
  lastLoss = 0;
  capacity = 0;
  address = 0;
  /** Set by `accumulate`. */
  total = 0;
  /** Bytes from one column to the next. */
  stride = 0;
  /** Where its memory begins, and how far `address` may creep. */
  base = 0;
  lastStart = 0;
  /** Uploads its records and clears it. Done a little at a time, that keeps them within the processor's cache. */
  drain: (() => void) | undefined = undefined;

  constructor(
    private readonly heap: Heap,
    private readonly layout: StreamLayout,
    public width: number,
  ) {}

  get status(): StreamStatus {
    return this;
  }

  get bound(): number {
    return this.count;
  }

  /** The entries of a `records` stream, valid until the next job. */
  view(): Int32Array {
    return this.heap.words.subarray(this.address / 4, this.address / 4 + this.count * this.width);
  }

  refresh(): undefined {}

  assumeAtMost(): void {}

  async read(maxEntries = Infinity): Promise<Int32Array> {
    return this.view().slice(0, maxEntries * this.width);
  }

  write(words: Int32Array): void {
    this.clear();
    this.reserve(words.length / this.width, 0);
    this.heap.words.set(words, this.address / 4);
    this.count = words.length / this.width;
  }

  reserve(count: number, ceiling: number): void {
    if (count > this.capacity) this.move(grownCapacity(this.capacity, count, ceiling));
  }

  /** Call it after adding to a draw. */
  drainIfFull(): void {
    if (this.count * this.width >= drainedWords) this.drain?.();
  }

  rearrange(from: readonly (number | undefined)[]): void {
    this.move(this.capacity, from);
  }

  prefetch(): number {
    const { words } = this.heap;
    const start = this.address >>> 2;
    const length = this.count > 0 ? (this.stride >> 2) * this.width : 0;
    let sum = 0;
    for (let at = start; length <= mostPrefetched && at < start + length; at += 16) sum |= words[at];
    return sum & 1;
  }

  clear(): void {
    this.count = 0;
  }

  reset(): void {
    this.count = this.offered = this.lastLoss = 0;
  }

  dispose(): void {
    this.heap.free(this.base, this.stride * this.width);
    this.capacity = this.stride = this.count = 0;
  }

  private move(capacity: number, from: readonly (number | undefined)[] = [...Array(this.width).keys()]): void {
    const spare = this.layout === 'columns' && capacity >= longColumns ? capacity >> 2 : 0;
    const least = 16 * Math.ceil((capacity + spare + slack) / 4);
    // An odd number of cache lines keeps long columns from competing for the same cache sets.
    const stride = least < shortStride ? least : (Math.ceil(least / 64) | 1) * 64;
    const address = this.heap.allocate(stride * from.length);
    const { words } = this.heap;
    const copy = (to: number, start: number, count: number): void =>
      void words.copyWithin(to / 4, start / 4, start / 4 + count);
    if (this.layout === 'records') copy(address, this.address, this.count * this.width);
    else {
      from.forEach((old, column) => {
        const to = address + column * stride;
        if (old === undefined) words.fill(0, to / 4, to / 4 + this.count);
        else copy(to, this.address + old * this.stride, this.count);
      });
    }
    this.heap.free(this.base, this.stride * this.width);
    this.capacity = capacity;
    this.stride = stride;
    this.address = this.base = address;
    this.lastStart = address + 4 * (spare - slack);
    this.width = from.length;
  }
}
