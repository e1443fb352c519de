/** The little of WebAssembly's binary format that one function over an imported memory needs. */

/** A number is one byte, or up to three with their count in its top byte, which spares most arrays. */
export type Code = number | readonly Code[];

function unsigned(value: number): Code {
  if (value < 0x80) return value;
  return value < 0x4000
    ? (2 << 24) | ((value >> 7) << 8) | 0x80 | (value & 0x7f)
    : [(value & 0x7f) | 0x80, unsigned(value >>> 7)];
}

/** A byte, and then a number. */
function withOperand(byte: number, value: number): Code {
  const operand = unsigned(value);
  if (typeof operand !== 'number') return [byte, operand];
  return (value < 0x80 ? 2 << 24 : 3 << 24) | ((operand & 0xffff) << 8) | byte;
}

function signed(value: number): Code {
  return value >= -0x40 && value < 0x40 ? value & 0x7f : [(value & 0x7f) | 0x80, signed(value >> 7)];
}

function littleEndian(word: number): Code {
  return [word & 0xff, (word >> 8) & 0xff, (word >> 16) & 0xff, word >>> 24];
}

function simd(opcode: number): Code {
  return withOperand(0xfd, opcode);
}

function access(opcode: Code, address: Code, byteOffset: number, value: Code = []): Code {
  return [address, value, opcode, withOperand(2, byteOffset)];
}

const binary =
  (opcode: Code) =>
  (a: Code, b: Code): Code => [a, b, opcode];

export const get = (local: number): Code => withOperand(0x20, local);
export const set = (local: number, value: Code): Code => [value, withOperand(0x21, local)];

export const i32 = {
  constant: (value: number): Code => [0x41, signed(value | 0)],
  load: (address: Code, byteOffset = 0): Code => access(0x28, address, byteOffset),
  store: (address: Code, byteOffset: number, value: Code): Code => access(0x36, address, byteOffset, value),
  equal: binary(0x46),
  lessUnsigned: binary(0x49),
  differs: binary(0x47),
  less: binary(0x48),
  add: binary(0x6a),
  sub: binary(0x6b),
  mul: binary(0x6c),
  and: binary(0x71),
  or: binary(0x72),
  shiftLeft: (value: Code, bits: number): Code => [value, 0x41, bits, 0x74],
  shiftRight: (value: Code, bits: number): Code => [value, 0x41, bits, 0x76],
  /** A word with only its lowest `count` bits set. */
  lowBits: (count: Code): Code => [0x41, 1, count, 0x74, 0x41, 1, 0x6b],
  countLowZeros: (value: Code): Code => [value, 0x68],
  countOnes: (value: Code): Code => [value, 0x69],
};

export const lanes = [0, 1, 2, 3];

export const v128 = {
  load: (address: Code, byteOffset = 0): Code => access(simd(0x00), address, byteOffset),
  loadSplat: (address: Code, byteOffset: number): Code => access(simd(0x09), address, byteOffset),
  loadLane: (address: Code, byteOffset: number, into: Code, lane: number): Code => [
    access(simd(0x56), address, byteOffset, into),
    lane,
  ],
  store: (address: Code, byteOffset: number, value: Code): Code => access(simd(0x0b), address, byteOffset, value),
  lanes: (values: readonly number[]): Code => [simd(0x0c), values.map(littleEndian)],
  /** Lanes 0 to 3 are those of `a`, and 4 to 7 those of `b`. */
  shuffle: (a: Code, b: Code, lanes: readonly number[]): Code => [
    [a, b, simd(0x0d)],
    lanes.map((lane) => [0, 1, 2, 3].map((byte) => lane * 4 + byte)),
  ],
  swizzle: binary(simd(0x0e)),
  splat: (value: Code): Code => [value, simd(0x11)],
  lane: (value: Code, lane: number): Code => [value, simd(0x1b), lane],
  bitmask: (value: Code): Code => [value, simd(0xa4)],
  anyTrue: (value: Code): Code => [value, simd(0x53)],
  select: (mask: Code, whenSet: Code, whenClear: Code): Code => [whenSet, whenClear, mask, simd(0x52)],
  apply: (opcode: number, ...operands: Code[]): Code => [operands, simd(opcode)],
};

/** Transposes four vectors. `take` gets each of the results. */
export function transpose(locals: Locals, rows: readonly Code[], take: (lanes: Code, index: number) => Code): Code {
  const [front, back] = [locals.vector(), locals.vector()];
  return [0, 2].map((lane) => {
    const interleave = [lane, lane + 4, lane + 1, lane + 5];
    return [
      set(front, v128.shuffle(rows[0], rows[1], interleave)),
      set(back, v128.shuffle(rows[2], rows[3], interleave)),
      take(v128.shuffle(get(front), get(back), [0, 1, 4, 5]), lane),
      take(v128.shuffle(get(front), get(back), [2, 3, 6, 7]), lane + 1),
    ];
  });
}

const [loop, ifBlock, elseBlock, noResult, branchIf, end] = [0x03, 0x04, 0x05, 0x40, 0x0d, 0x0b];

export function onceIf(condition: Code, body: Code, otherwise: Code = []): Code {
  return [condition, ifBlock, noResult, body, elseBlock, otherwise, end];
}

/** Runs `body` for as long as `condition` holds. */
export function whileLoop(condition: Code, body: Code): Code {
  return onceIf(condition, doWhile(body, condition));
}

/** Runs `body`, and again for as long as `condition` holds. */
export function doWhile(body: Code, condition: Code): Code {
  return [loop, noResult, body, condition, branchIf, 0, end];
}

export class Locals {
  private readonly types: number[] = [];

  scalar(): number {
    return this.types.push(0x7f) - 1;
  }
  vector(): number {
    return this.types.push(0x7b) - 1;
  }
  declarations(): Code {
    return [unsigned(this.types.length), this.types.map((type) => withOperand(1, type))];
  }
}

function flatten(code: readonly Code[], bytes: number[] = []): number[] {
  for (let i = 0; i < code.length; i++) {
    const part = code[i];
    if (typeof part !== 'number') flatten(part, bytes);
    else for (let left = part >> 24 || 1, rest = part; left > 0; left--, rest >>= 8) bytes.push(rest & 0xff);
  }
  return bytes;
}

function sized(code: readonly Code[]): Code {
  const bytes = flatten(code);
  return [unsigned(bytes.length), bytes];
}

/**
 * A module that imports `env.memory` and exports `run()`, which profiles show as `label`.
 * It starts by putting each word of `data` at its address.
 */
export function moduleOf(
  label: string,
  locals: Locals,
  body: Code,
  data: ReadonlyMap<number, number>,
): Uint8Array<ArrayBuffer> {
  const name = (text: string): Code => sized([...new TextEncoder().encode(text)]);
  const section = (id: number, entry: Code): Code => [id, sized([1, entry])];
  // The code is nearly all of it, so it is flattened only once.
  const code = flatten([locals.declarations(), body, end]);
  const codeStart = flatten([1, unsigned(code.length)]);
  const start = flatten([
    [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    section(1, [0x60, 0, 0]),
    section(2, [name('env'), name('memory'), 2, 0, 1]),
    section(3, 0),
    section(7, [name('run'), 0, 0]),
    [10, unsigned(codeStart.length + code.length), codeStart],
  ]);
  const names = [0, sized([name('name'), section(1, [0, name(label)])])];
  const segments = [...data].map(([address, word]) => [0, i32.constant(address), end, 4, littleEndian(word)]);
  return new Uint8Array(start.concat(code, flatten([11, sized([unsigned(data.size), segments]), names])));
}
