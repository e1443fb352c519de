import { largestBinding, usage } from './commands';

/** A binding may start at any multiple of this. */
export const alignmentWords = 64;
const mostWords = 2 ** 26;
const firstWords = 2 ** 18;
/** Past so many full arenas, streams get buffers of their own. */
export const mostArenas = 8;

/** The size of the block that holds so many words. */
export const blockWords = (words: number): number => 1 << orderOf(words);
const orderOf = (words: number): number => 32 - Math.clz32(Math.max(words, alignmentWords) - 1);

/** What the device lets an arena, or any other buffer of a batch, grow to. */
export function wordLimitOn(device: GPUDevice): number {
  return Math.min(2 ** Math.floor(Math.log2(largestBinding(device) / 4)), mostWords);
}

/**
 * A buffer that small streams share, so that one binding serves them all. Blocks are powers of two, and a free one
 * merges with its buddy. Addresses are in words, and the block at 0 stays zero.
 */
export class Arena {
  /** Words in blocks that are handed out. */
  used = 0;
  private words: number;
  private allocated?: GPUBuffer;
  private allocatedWords = 0;
  /** By order. */
  private readonly free = Array.from({ length: 32 }, () => new Set<number>());

  constructor(
    private readonly device: GPUDevice,
    readonly index: number,
    private readonly limit: number,
  ) {
    this.words = Math.min(firstWords, this.limit);
    this.free[orderOf(this.words)].add(0);
    this.allocate(alignmentWords);
  }

  /** It is replaced when the arena has grown, so no commands that use it may be waiting to be submitted. */
  get buffer(): GPUBuffer {
    const { device, allocated: old } = this;
    if (old && this.allocatedWords === this.words) return old;
    this.allocatedWords = this.words;
    this.allocated = device.createBuffer({
      label: 'kunai arena',
      size: 4 * this.words,
      usage: usage.storage | usage.copySource | usage.copyTarget,
    });
    if (old) {
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(old, 0, this.allocated, 0, old.size);
      device.queue.submit([encoder.finish()]);
      old.destroy();
    }
    return this.allocated;
  }

  /** Whether new systems should start here. They need room to grow. */
  get isRoomy(): boolean {
    return this.used < this.limit / 2;
  }

  /** Gives 0 if there is no room. */
  allocate(words: number): number {
    const wanted = orderOf(words);
    let order = wanted;
    while (order < 32 && this.free[order].size === 0) order++;
    if (order === 32) {
      if (this.words === this.limit) return 0;
      this.free[orderOf(this.words)].add(this.words);
      this.words *= 2;
      return this.allocate(words);
    }
    const [address] = this.free[order];
    this.free[order].delete(address);
    while (order-- > wanted) this.free[order].add(address + (1 << order));
    this.used += 1 << wanted;
    return address;
  }

  release(address: number, words: number): void {
    let order = orderOf(words);
    this.used -= 1 << order;
    for (; this.free[order].delete(address ^ (1 << order)); order++) address &= ~(1 << order);
    this.free[order].add(address);
  }
}
