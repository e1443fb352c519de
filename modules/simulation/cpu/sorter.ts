import { blockKeys, emitSort, sortCall } from '../../../shaders/language/wasm/emit-sort';
import type { Sorter } from '../sorting/sorter';
import { instantiate } from './cpu-kernel';
import { CpuStream } from './cpu-stream';
import { heap } from './heap';

/** Up to here, comparing every pair of keys costs less than passes over their digits. */
const mostCompared = 512;
const widestDigit = 11;
const topBit = 1 << 31;

/** Finds the rank of each key, and moves its record there. Many keys take a radix sort from the lowest bits. */
export class CpuSorter implements Sorter {
  private readonly run = instantiate(emitSort());
  private readonly ranks = new CpuStream(heap, 'columns', 1);
  private readonly places = new Int32Array(2 ** widestDigit);
  /** Pairs of a key and the number of its record. */
  private entries = new Int32Array(0);
  private spare = new Int32Array(0);

  sort(keys: CpuStream, records: CpuStream, sorted: CpuStream): void {
    const { ranks } = this;
    const count = keys.bound;
    const held = sorted.bound;
    const added = (count * records.width) / sorted.width;
    sorted.reserve(held + added, Infinity);
    sorted.status.count += added;
    ranks.reserve(count + blockKeys, Infinity);
    const isInOrder = this.rankInOrder(keys);
    const isCompared = !isInOrder && count <= mostCompared;
    if (isCompared) keys.reserve(count + blockKeys, Infinity);
    else if (!isInOrder) this.rankByDigits(keys);
    const { words } = heap;
    words[sortCall.count] = count;
    words[sortCall.keys] = isCompared ? keys.address : 0;
    words[sortCall.ranks] = ranks.address;
    words[sortCall.records] = records.address;
    words[sortCall.recordBytes] = 4 * records.width;
    words[sortCall.sorted] = sorted.address + 4 * held * sorted.width;
    this.run();
    sorted.drainIfFull();
  }

  /** Particles lie in order of birth, so their ages mostly only rise or only fall. Says whether these keys do. */
  private rankInOrder({ address, count }: CpuStream): boolean {
    const { words } = heap;
    const keys = address >>> 2;
    const ranks = this.ranks.address >>> 2;
    let rises = false;
    let falls = false;
    for (let at = keys + 1; at < keys + count; at++) {
      if ((words[at] ^ topBit) > (words[at - 1] ^ topBit)) rises = true;
      else if (words[at] !== words[at - 1]) falls = true;
      if (rises && falls) return false;
    }
    // Equal keys keep their order.
    for (let start = 0, end = 0; start < count; start = end) {
      while (end < count && words[keys + end] === words[keys + start]) end++;
      for (let item = start; item < end; item++) words[ranks + item] = falls ? count - end + item - start : item;
    }
    return true;
  }

  private rankByDigits({ address, count, capacity }: CpuStream): void {
    if (this.entries.length < 2 * count) {
      this.entries = new Int32Array(2 * capacity);
      this.spare = new Int32Array(2 * capacity);
    }
    const bits = this.load(address >>> 2, count);
    const digit = Math.ceil(bits / Math.ceil(bits / widestDigit));
    for (let shift = 0; shift < bits; shift += digit) this.orderByDigit(shift, digit, count);
    const { entries } = this;
    const { words } = heap;
    const ranks = this.ranks.address >>> 2;
    for (let rank = 0; rank < count; rank++) words[ranks + entries[2 * rank + 1]] = rank;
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
}
