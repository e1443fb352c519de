import type { Sorter } from '../sorting/sorter';
import type { CpuStream } from './cpu-stream';

const digitBits = 11;
const digitMask = (1 << digitBits) - 1;

/** A radix sort, in three passes from the lowest bits. */
export class CpuSorter implements Sorter {
  private readonly places = new Int32Array(digitMask + 1);
  /** Pairs of a key and the number of its record. */
  private entries = new Int32Array(0);
  private spare = new Int32Array(0);

  sort(keys: CpuStream, records: CpuStream, sorted: CpuStream): void {
    const count = keys.bound;
    if (count === 0) return;
    const held = sorted.bound;
    sorted.reserve(held + count, Infinity);
    sorted.status.count += count;
    if (this.entries.length < 2 * count) {
      this.entries = new Int32Array(2 * keys.capacity);
      this.spare = new Int32Array(2 * keys.capacity);
    }
    this.load(keys.view());
    for (let shift = 0; shift < 32; shift += digitBits) this.orderByDigit(shift, count);
    this.gather(records.view(), sorted.view().subarray(held * sorted.width), records.width);
  }

  private load(keys: Int32Array): void {
    const { entries } = this;
    for (let item = 0; item < keys.length; item++) {
      entries[2 * item] = keys[item];
      entries[2 * item + 1] = item;
    }
  }

  private orderByDigit(shift: number, count: number): void {
    const { places, entries, spare } = this;
    places.fill(0);
    for (let at = 0; at < 2 * count; at += 2) places[(entries[at] >>> shift) & digitMask]++;
    for (let digit = 0, before = 0; digit <= digitMask; digit++) {
      const tally = places[digit];
      places[digit] = before;
      before += tally;
    }
    for (let at = 0; at < 2 * count; at += 2) {
      const to = 2 * places[(entries[at] >>> shift) & digitMask]++;
      spare[to] = entries[at];
      spare[to + 1] = entries[at + 1];
    }
    this.entries = spare;
    this.spare = entries;
  }

  private gather(records: Int32Array, sorted: Int32Array, width: number): void {
    const { entries } = this;
    for (let to = 0, at = 1, end = sorted.length; to < end; to += width, at += 2) {
      const from = entries[at] * width;
      // Records come in fours.
      for (let word = 0; word < width; word += 4) {
        sorted[to + word] = records[from + word];
        sorted[to + word + 1] = records[from + word + 1];
        sorted[to + word + 2] = records[from + word + 2];
        sorted[to + word + 3] = records[from + word + 3];
      }
    }
  }
}
