import type { Sorter } from '../sorting/sorter';
import type { CpuStream } from './cpu-stream';
import { heap } from './heap';

/** Up to here, inserting each key costs less than clearing and summing the tallies. */
const mostInserted = 56;
/** From here, three passes over wide digits cost less than four over narrow ones. */
const leastForWideDigits = 2048;

/** A radix sort from the lowest bits, or for a few keys an insertion sort. */
export class CpuSorter implements Sorter {
  private readonly places = new Int32Array(2 ** 11);
  /** Pairs of a key and the number of its record. */
  private entries = new Int32Array(0);
  private spare = new Int32Array(0);

  sort(keys: CpuStream, records: CpuStream, sorted: CpuStream): void {
    const count = keys.bound;
    const held = sorted.bound;
    const added = (count * records.width) / sorted.width;
    sorted.reserve(held + added, Infinity);
    sorted.status.count += added;
    if (this.entries.length < 2 * count) {
      this.entries = new Int32Array(2 * keys.capacity);
      this.spare = new Int32Array(2 * keys.capacity);
    }
    if (count <= mostInserted) this.insert(keys.address >>> 2, count);
    else {
      this.load(keys.address >>> 2, count);
      const bits = count < leastForWideDigits ? 8 : 11;
      for (let shift = 0; shift < 32; shift += bits) this.orderByDigit(shift, (1 << bits) - 1, count);
    }
    this.gather(records.address >>> 2, (sorted.address >>> 2) + held * sorted.width, records.width, count);
  }

  private insert(keys: number, count: number): void {
    const { entries } = this;
    const { words } = heap;
    for (let item = 0; item < count; item++) {
      // With its top bit turned, an unsigned key compares as a signed one.
      const key = words[keys + item] ^ (1 << 31);
      let at = 2 * item;
      for (; at > 0 && entries[at - 2] > key; at -= 2) {
        entries[at] = entries[at - 2];
        entries[at + 1] = entries[at - 1];
      }
      entries[at] = key;
      entries[at + 1] = item;
    }
  }

  private load(keys: number, count: number): void {
    const { entries } = this;
    const { words } = heap;
    for (let item = 0; item < count; item++) {
      entries[2 * item] = words[keys + item];
      entries[2 * item + 1] = item;
    }
  }

  private orderByDigit(shift: number, mask: number, count: number): void {
    const { places, entries, spare } = this;
    places.fill(0, 0, mask + 1);
    for (let at = 0; at < 2 * count; at += 2) places[(entries[at] >>> shift) & mask]++;
    // The keys of one system often share their high digits.
    if (places[(entries[0] >>> shift) & mask] === count) return;
    for (let digit = 0, before = 0; digit <= mask; digit++) {
      const tally = places[digit];
      places[digit] = before;
      before += tally;
    }
    for (let at = 0; at < 2 * count; at += 2) {
      const to = 2 * places[(entries[at] >>> shift) & mask]++;
      spare[to] = entries[at];
      spare[to + 1] = entries[at + 1];
    }
    this.entries = spare;
    this.spare = entries;
  }

  private gather(records: number, to: number, width: number, count: number): void {
    const { entries } = this;
    const { words } = heap;
    for (let at = 1; at < 2 * count; at += 2) {
      // Records come in fours.
      for (let from = records + entries[at] * width, end = from + width; from < end; from += 4, to += 4) {
        words[to] = words[from];
        words[to + 1] = words[from + 1];
        words[to + 2] = words[from + 2];
        words[to + 3] = words[from + 3];
      }
    }
  }
}
