import { memoized } from '../base/memoized';
import type { Piecewise } from '../fields/piecewise';

const wordsOf = memoized(({ pieces }: Piecewise) =>
  Float32Array.from(pieces.flatMap(({ start, channels }) => [start, ...channels.flat()])),
);

/** Words for kernels to read: fixed slots, then whatever is appended. */
export class ParameterBlock {
  ints: Int32Array = new Int32Array(0);
  floats: Float32Array = new Float32Array(0);
  length = 0;

  /** Returns the offset of the new words. */
  append(words: number): number {
    const start = this.length;
    this.length += words;
    if (this.length > this.ints.length) this.grow(2 * this.length);
    return start;
  }

  /** Appends the pieces, and describes them in `tableWords` slots at `at`. */
  writeTable(at: number, table: Piecewise): void {
    const words = wordsOf(table);
    const first = this.append(words.length);
    this.floats.set(words, first);
    this.ints[at] = first;
    this.ints[at + 1] = table.pieces.length - 1;
    this.floats[at + 2] = table.end;
  }

  protected grow(words: number): void {
    const grown = new Int32Array(words);
    grown.set(this.ints);
    this.ints = grown;
    this.floats = new Float32Array(grown.buffer);
  }
}

/** The offset of the first piece, the number of further pieces, and the end time. */
export const tableWords = 3;
