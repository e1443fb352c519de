import type { Piecewise } from '../fields/piecewise';

/** The host's copy of a parameter buffer: fixed slots, then whatever is appended. */
export class ParameterBlock {
  ints = new Int32Array(0);
  floats = new Float32Array(0);
  length = 0;

  /** Returns the offset of the new words. */
  append(words: number): number {
    const start = this.length;
    this.length += words;
    if (this.length > this.ints.length) {
      const grown = new Int32Array(Math.ceil(this.length * 1.25));
      grown.set(this.ints);
      this.ints = grown;
      this.floats = new Float32Array(grown.buffer);
    }
    return start;
  }

  /** Appends the pieces, and describes them in `tableWords` slots at `at`. */
  writeTable(at: number, { pieces, end }: Piecewise): void {
    const words = pieces.flatMap(({ start, channels }) => [start, ...channels.flat()]);
    const first = this.append(words.length);
    this.floats.set(words, first);
    this.ints[at] = first;
    this.ints[at + 1] = pieces.length - 1;
    this.floats[at + 2] = end;
  }
}

/** The offset of the first piece, the number of further pieces, and the end time. */
export const tableWords = 3;
