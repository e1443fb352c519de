import type { StreamLayout } from '../../../shaders/language/kernel';
import { header } from '../../../shaders/language/wgsl/calling';
import { grownCapacity, type Stream, type StreamStatus } from '../executor';
import { type Commands, usage } from './commands';

export const headerBytes = header.words * 4;

/** A stream in one storage buffer. Its count stays on the GPU; the host keeps a bound on it to size its work. */
export class GpuStream implements Stream {
  readonly status: StreamStatus = { count: 0, offered: 0, lastLoss: 0 };
  bound = 0;
  capacity = 0;
  buffer: GPUBuffer;
  /** What an `update` writes to, since the GPU cannot pack a buffer in place. */
  private spare?: GPUBuffer;
  /** Every item that jobs may have added. */
  private added = 0;
  private clears = 0;
  private resets = 0;
  private lent?: GPUBuffer;

  constructor(
    private readonly commands: Commands,
    private readonly layout: StreamLayout,
    public width: number,
  ) {
    this.buffer = this.createBuffer();
  }

  /** Makes room for a job that adds up to `items`, and never takes the count past `limit`. */
  admit(items: number, limit: number, ceiling: number): void {
    this.added += items;
    this.bound = Math.max(this.bound, Math.min(this.bound + items, limit));
    if (this.bound > this.capacity) this.move(grownCapacity(this.capacity, this.bound, ceiling));
  }

  /** The old buffer stays readable for the job that fills the new one. */
  flip(): void {
    [this.buffer, this.spare] = [this.spare ?? this.createBuffer(), this.buffer];
  }

  /** Hands over the duty to destroy the present buffer, to a renderer whose frame may outlast it. */
  lend(): GPUBuffer {
    return (this.lent = this.buffer);
  }

  /** Moves out of a lent buffer that its borrower is about to destroy. */
  reclaim(): void {
    if (this.buffer !== this.lent) return;
    this.move(this.capacity);
    this.commands.submit();
  }

  async refresh(): Promise<StreamStatus> {
    const { added, clears, resets, status } = this;
    const before = status.offered;
    const words = new Uint32Array(await this.commands.download(this.buffer, headerBytes));
    // The GPU's tally wraps at 32 bits.
    const offered = before + ((words[header.offered] - before) | 0);
    const found = { count: words[header.count], offered, lastLoss: words[header.lastLoss] };
    if (resets === this.resets) Object.assign(status, found, clears === this.clears ? {} : { count: status.count });
    if (clears === this.clears) this.bound = Math.min(this.bound, found.count + this.added - added);
    return found;
  }

  assumeAtMost(count: number): void {
    this.bound = Math.min(this.bound, count);
  }

  async read(maxEntries = Infinity): Promise<Int32Array> {
    const { width } = this;
    const bytes = headerBytes + Math.min(this.bound, maxEntries) * width * 4;
    const download = this.commands.download(this.buffer, bytes);
    // A caller that awaits it at once has no later chance to submit.
    this.commands.submitSoon();
    const words = new Int32Array(await download);
    return words.subarray(header.words, header.words + words[header.count] * width);
  }

  write(words: Int32Array): void {
    const count = words.length / this.width;
    this.abandon();
    this.admit(count, count, 0);
    // A write to the queue goes ahead of commands that are still unsent.
    this.commands.submit();
    const { queue } = this.commands.device;
    queue.writeBuffer(this.buffer, header.count * 4, Uint32Array.of(count));
    queue.writeBuffer(this.buffer, headerBytes, words as Int32Array<ArrayBuffer>);
  }

  rearrange(from: readonly (number | undefined)[]): void {
    this.move(this.capacity, from);
  }

  /** Forgets the entries, for a job that is about to set the count itself. */
  abandon(): void {
    this.bound = this.status.count = 0;
    this.clears++;
  }

  clear(): void {
    this.abandon();
    this.commands.copies().clearBuffer(this.buffer, header.count * 4, 4);
  }

  reset(): void {
    this.abandon();
    this.resets++;
    this.status.offered = this.status.lastLoss = 0;
    this.commands.copies().clearBuffer(this.buffer, header.count * 4, headerBytes - header.count * 4);
  }

  dispose(): void {
    if (this.buffer !== this.lent) this.commands.retire(this.buffer);
    if (this.spare) this.commands.retire(this.spare);
    this.spare = undefined;
  }

  private move(capacity: number, from: readonly (number | undefined)[] = [...Array(this.width).keys()]): void {
    const { buffer: old, capacity: oldCapacity } = this;
    const encoder = this.commands.copies();
    this.dispose();
    this.capacity = capacity;
    this.width = from.length;
    this.buffer = this.createBuffer();
    encoder.copyBufferToBuffer(old, 0, this.buffer, 0, this.layout === 'records' ? old.size : headerBytes);
    if (this.layout === 'records') return;
    from.forEach((column, i) => {
      if (column === undefined) return;
      const [start, to] = [headerBytes + column * oldCapacity * 4, headerBytes + i * capacity * 4];
      encoder.copyBufferToBuffer(old, start, this.buffer, to, oldCapacity * 4);
    });
  }

  private createBuffer(): GPUBuffer {
    return this.commands.device.createBuffer({
      label: 'kunai stream',
      // Never empty, so that a kernel may always read entry 0.
      size: headerBytes + Math.max(this.capacity, 1) * this.width * 4,
      usage: usage.storage | usage.copySource | usage.copyTarget | usage.vertex | usage.indirect,
    });
  }
}
