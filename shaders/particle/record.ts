/** How the parts of a draw record are stored, and read back by a shader. */
import { fract, rescaled } from '../language/math';
import { float, type Float, int, type Int } from '../language/scalars';
import { Vec4 } from '../language/vectors';

/** Adding 2²³ leaves the rounded integer in a float's low bits. A shift of 8 or more drops the rest. */
const rounded = (value: Float, plus = 0): Int => value.add(2 ** 23 + plus).bits();

/**
 * The records of a shared draw are made of cells of this many words, and each cell is an instance. The low bits of a
 * cell's first word count its material's row from 1. They are 0 where a record goes on, or where nothing is drawn.
 */
export const cellWords = 8;
export const rowBits = 12;

/** The parts that carry a material's numbers that differ between particles, four to a part. */
export const lookParts = ['looks0', 'looks1', 'looks2'];

/** Of linear light. A half float ends at 65,504, and bloom would spread the infinity beyond. */
export const brightest = 1e4;

/** What a float's exponent has more than a half's, where a half has it. */
const halfBias = 112 << 10;

/** Each component takes so many bits, and a word holds as many as fit. */
const packings = {
  /** From 0 to 1. */
  shares: {
    bits: 16,
    pack: (value: Float) => rounded(rescaled(value, 0xffff)),
    unpack: (bits: Int) => bits.toFloat().div(0xffff),
  },
  /** Likewise, and coarser. */
  bytes: {
    bits: 8,
    pack: (value: Float) => rounded(value.mul(0xff)),
    unpack: (bits: Int) => bits.toFloat().div(0xff),
  },
  /** From −1 to 1. */
  signed: {
    bits: 10,
    pack: (value: Float) => rounded(value.mul(511), 511),
    unpack: (bits: Int) => bits.sub(511).toFloat().div(511),
  },
  /** Half floats, to 1 part in 2,048. What is nearer to 0 than 2⁻¹⁵ is 0. */
  halves: {
    bits: 16,
    pack: (value: Float) =>
      value
        .abs()
        .max(2 ** -15)
        .min(65504)
        .bits()
        .add(1 << 12)
        .shiftRight(13)
        .sub(halfBias)
        .or(value.less(0).select(int(1 << 15), int(0))),
    unpack(bits: Int) {
      const size = bits.and(0x7fff);
      const whole = size.add(halfBias).shiftLeft(13).or(bits.shiftRight(15).shiftLeft(31));
      return size.greater(0).select(whole.asFloatBits(), float(0));
    },
  },
  /** These two leave the low bits of a word to the row. A float, to 1 part in 4,096. */
  rough: {
    bits: 32,
    pack: (value: Float) =>
      value
        .bits()
        .add(1 << (rowBits - 1))
        .and(-1 << rowBits),
    unpack: (bits: Int) => bits.and(-1 << rowBits).asFloatBits(),
  },
  degrees: {
    bits: 32,
    pack: (value: Float) => rounded(fract(value.mul(1 / 360)).mul(2 ** (32 - rowBits))).shiftLeft(rowBits),
    unpack: (bits: Int) =>
      bits
        .shiftRight(rowBits)
        .toFloat()
        .mul(360 / 2 ** (32 - rowBits)),
  },
};

export type Packing = keyof typeof packings;

export interface RecordPart<Name extends string = string> {
  readonly name: Name;
  /** Those of the record that hold it. */
  readonly words: readonly number[];
  /** How many components it has. */
  readonly size: number;
  /** With none, each is a word. */
  readonly packing?: Packing;
}

/** The word that holds a component, and its first bit there. */
function placeOf(packing: Packing, component: number): [word: number, bit: number] {
  const { bits } = packings[packing];
  const each = Math.floor(32 / bits);
  return [Math.floor(component / each), (component % each) * bits];
}

export function packedWords(packing: Packing, components: readonly Float[]): Int[] {
  const words: Int[] = [];
  components.forEach((component, i) => {
    const [word, bit] = placeOf(packing, i);
    const bits = packings[packing].pack(component);
    const mask = (2 ** packings[packing].bits - 1) | 0;
    words[word] = (words[word] ?? int(0)).or(bit > 0 ? bits.shiftLeft(bit) : mask === -1 ? bits : bits.and(mask));
  });
  return words;
}

/** Components that it lacks are 0. */
export function readPart({ words, size, packing }: RecordPart, wordAt: (word: number) => Int): Vec4 {
  const component = (i: number): Float => {
    if (i >= size) return float(0);
    if (!packing) return wordAt(words[i]).asFloatBits();
    const { bits, unpack } = packings[packing];
    const [offset, bit] = placeOf(packing, i);
    return unpack(
      wordAt(words[offset])
        .shiftRight(bit)
        .and((2 ** bits - 1) | 0),
    );
  };
  return new Vec4([0, 1, 2, 3].map(component));
}
