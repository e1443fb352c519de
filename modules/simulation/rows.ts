/**
 * The numbers of all instances and systems lie in two tables, a row for each. As a field, each fraction would be an object
 * of its own somewhere in the heap.
 */
import { pinned } from '../base/pinned';
import * as clock from './columns/clock';
import * as moment from './columns/moment';

/**
 * A read that misses the cache takes as long as a small job. In a tight loop the processor waits for some twenty at once,
 * so such loops read what the coming work will. Their sum goes here, or the compiler would drop them.
 */
export const prefetched = new Int32Array(1);

export class RowTable {
  /** Replaced when it is full. Its pages cost nothing until they are written. */
  numbers = new Float64Array(2 ** 20);
  private words = new Int32Array(this.numbers.buffer);
  private end = 0;
  private readonly free: number[] = [];
  /** A game may go on calling an instance that it has disposed of, so a row lasts as long as its owner. */
  private readonly owners = new FinalizationRegistry<number>((row) => this.free.push(row));

  /** The busiest columns come first, at constant offsets. */
  constructor(private width: number) {}

  /** Each file declares its own as it loads. Returns the offset within a row. */
  column(numbers = 1): number {
    return (this.width += numbers) - numbers;
  }

  /** Returns where the row starts. It is all zeros. */
  add(owner: object): number {
    const row = this.free.pop() ?? (this.end += this.width) - this.width;
    if (this.end > this.numbers.length) {
      const { numbers } = this;
      (this.numbers = new Float64Array(2 * this.end)).set(numbers);
      this.words = new Int32Array(this.numbers.buffer);
    }
    this.numbers.fill(0, row, row + this.width);
    this.owners.register(owner, row);
    return row;
  }

  /** See `prefetched`. */
  prefetch(row: number): number {
    const { words } = this;
    let sum = 0;
    for (let at = 2 * row, end = at + 2 * this.width; at < end; at += 16) sum |= words[at];
    return sum & 1;
  }
}

export const instanceRows = pinned(new RowTable(moment.columns));
export const systemRows = pinned(new RowTable(clock.columns));
