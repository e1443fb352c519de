/** What a back end is: a place to keep streams and run kernels. Everything above it is written once. */
import type { Kernel, StreamLayout } from '../../shaders/language/kernel';
import type { Settings } from '../compiler/compiled-system';

export interface StreamStatus {
  count: number;
  /** Of a `columns` stream: items that jobs have tried to add, kept or not. */
  offered: number;
  /** Likewise: the stamp of the last job that did not keep every item. */
  lastLoss: number;
}

/** A list of entries, each `width` 32-bit words, which grows as jobs need. */
export interface Stream {
  readonly width: number;
  /** Never below the true count. The CPU knows it exactly. */
  readonly bound: number;
  /** What `accumulate` has summed, where the host knows it. */
  readonly total?: number;
  /** On the GPU, as of the last `refresh` to come back. */
  readonly status: Readonly<StreamStatus>;
  /** Brings `status` and `bound` up to date without waiting for the GPU. */
  refresh(): Promise<StreamStatus> | undefined;
  /** Lowers `bound` to what the caller knows must hold. */
  assumeAtMost(count: number): void;
  /** The first entries of a `records` stream. From the GPU they come some time after the next `submit`. */
  read(maxEntries?: number): Promise<Int32Array>;
  /** Replaces the entries of a `records` stream. */
  write(words: Int32Array): void;
  /** Gives a `columns` stream new columns, each a copy of an old one, or zeros for `undefined`. */
  rearrange(from: readonly (number | undefined)[]): void;
  /** On the GPU: takes back a buffer that it has lent to a mesh. */
  reclaim?(): void;
  /** Starts bringing it into the processor's cache, and returns any number. See `prefetched`. */
  prefetch(): number;
  clear(): void;
  /** Clears it, and zeroes its status. */
  reset(): void;
  dispose(): void;
}

/** What must be known of a job, or of a sort, to compile for it ahead of time. */
export interface JobShape {
  readonly kernel: Kernel | 'sort';
  /** The GPU runs large jobs with further pipelines. It allows for what events and a raised rate add to this. */
  readonly mostItems: number;
  /** Of the largest stream that it uses, if that has many entries for each item. */
  readonly mostWords?: number;
}

/** V8 keeps whole numbers up to this unboxed. */
export const noLimit = 0x3fffffff;

export interface Executor {
  /** The most entries that a stream of this width can hold. */
  capacity(width: number): number;
  createStream(layout: StreamLayout, width: number): Stream;
  /** Compiles without holding up a frame. */
  compile(shapes: readonly JobShape[]): Promise<void>;
  /**
   * Runs a job with the shared `parameters` as they stand, and compiles on the spot if it must. It has one item for each
   * entry of a stream, or so many, but none that would take `target` past `limit`. `lookups` hold records or one column, and
   * the kernel reads them as buffers 1 to 3. Filling an object with these is slower.
   */
  run(
    kernel: Kernel,
    settings: Settings,
    items: Stream | number,
    target: Stream,
    secondTarget: Stream | undefined,
    lookups: readonly Stream[] | undefined,
    limit: number,
    stamp: number,
  ): void;
  /** Turns word 0 of each record from an amount into the sum of those before it, and keeps the total. */
  accumulate(stream: Stream): void;
  /** Starts the work that `run` has queued. */
  submit(): void;
  /** Runs `work`, and reports how long its jobs took in milliseconds, if the back end can tell. */
  time(work: () => void, report: (milliseconds: number) => void): void;
}

/** Doubles, but not past the most that the stream can be asked to hold. */
export function grownCapacity(capacity: number, needed: number, ceiling: number): number {
  return Math.max(needed, Math.min(Math.max(2 * capacity, 4), ceiling));
}
