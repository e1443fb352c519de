import { largestBinding, usage } from './commands';

/** A binding may start at any multiple of this. */
export const alignmentWords = 64;
const mostWords = 2 ** 28;
const firstWords = 2 ** 18;
const mostBlockWords = 2 ** 22;

/** The size of the block that holds so many words. */
export const blockWords = (words: number): number => 1 << orderOf(words);
const orderOf = (words: number): number => 32 - Math.clz32(Math.max(words, alignmentWords) - 1);

/**
 * The one buffer that small streams share, so that one binding serves them all. Blocks are powers of two, and a free one
 * merges with its buddy. Addresses are in words, and the block at 0 stays zero.
 */
export class Arena {
  /** What the device lets it grow to. */
  readonly limit: number;
  readonly largestBlock: number;
  /** Words in blocks that are handed out. */
  used = 0;
  private words: number;
  private allocated?: GPUBuffer;
  /** By order. */
  private readonly free = Array.from({ length: 32 }, () => new Set<number>());

  constructor(private readonly device: GPUDevice) {
    this.limit = Math.min(2 ** Math.floor(Math.log2(largestBinding(device) / 4)), mostWords);
    this.largestBlock = Math.min(this.limit / 8, mostBlockWords);
    this.words = Math.min(firstWords, this.limit);
    this.free[orderOf(this.words)].add(0);
    this.allocate(alignmentWords);
  }

  /** It is replaced when the arena has grown, so no commands that use it may be waiting to be submitted. */
  get buffer(): GPUBuffer {
    const { device, allocated: old } = this;
    if (old?.size === 4 * this.words) return old;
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

  /** Gives 0 if there is no room. */
  allocate(words: number): number {
    if (words > this.largestBlock) return 0;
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
