import type { Sorter } from '../sorting/sorter';
import type { CpuStream } from './cpu-stream';
import { heap } from './heap';

/** Up to here, inserting each key costs less than any pass over digits. */
const mostInserted = 16;
const widestDigit = 11;
const topBit = 1 << 31;

/**
 * A radix sort from the lowest bits. The keys of a few particles are mostly told apart by one pass over their highest
 * bits, and an insertion sort does the rest.
 */
export class CpuSorter implements Sorter {
  private readonly places = new Int32Array(2 ** widestDigit);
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
    const bits = this.load(keys.address >>> 2, count);
    const digit = Math.min(32 - Math.clz32(count), widestDigit);
    if (count > mostInserted && count < 2 ** widestDigit) this.orderByDigit(Math.max(bits - digit, 0), digit, count);
    if (count >= 2 ** widestDigit || !this.insert(count))
      for (let shift = 0; shift < bits; shift += digit) this.orderByDigit(shift, digit, count);
    this.gather(records.address >>> 2, (sorted.address >>> 2) + held * sorted.width, records.width, count);
  }

  /** Takes the least key off each, and gives the bits that the greatest then has. */
  private load(keys: number, count: number): number {
    const { entries } = this;
    const { words } = heap;
    // With its top bit turned, an unsigned key compares as a signed one.
    let least = ~topBit;
    for (let item = 0; item < count; item++) least = Math.min(least, words[keys + item] ^ topBit);
    let used = 0;
    for (let item = 0; item < count; item++) {
      used |= entries[2 * item] = ((words[keys + item] ^ topBit) - least) | 0;
      entries[2 * item + 1] = item;
    }
    return 32 - Math.clz32(used);
  }

  /** It gives up if that would take more than linear time. Keys that tie are then still in their order. */
  private insert(count: number): boolean {
    const { entries } = this;
    for (let next = 2, moves = 0; next < 2 * count; next += 2) {
      const key = entries[next];
      const item = entries[next + 1];
      let at = next;
      for (; at > 0 && (entries[at - 2] ^ topBit) > (key ^ topBit); at -= 2, moves++) {
        entries[at] = entries[at - 2];
        entries[at + 1] = entries[at - 1];
      }
      entries[at] = key;
      entries[at + 1] = item;
      if (moves > (mostInserted / 2) * count) return false;
    }
    return true;
  }

  private orderByDigit(shift: number, bits: number, count: number): void {
    const mask = (1 << bits) - 1;
    const { places, entries, spare } = this;
    places.fill(0, 0, mask + 1);
    for (let at = 0; at < 2 * count; at += 2) places[(entries[at] >>> shift) & mask]++;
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
