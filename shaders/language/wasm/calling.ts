/** The start of the memory, where the host describes a job to a WebAssembly kernel. All offsets are in words. */
import { type Code, i32 } from './binary';

/** For each 4-bit mask, the byte shuffle that moves the chosen lanes to the front. */
export function packingTable(): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, i) => {
    const chosen = [0, 1, 2, 3].filter((lane) => (i >> 4) & (1 << lane));
    return (chosen[(i & 15) >> 2] ?? 0) * 4 + (i & 3);
  });
}

export const call = {
  items: 64,
  /** Addresses and strides are in bytes. */
  source: 66,
  sourceStride: 67,
  buffer: (index: number): number => 68 + index,
  entries: (buffer: number): number => 72 + buffer,
  /** Where the next entry goes. The kernel moves it on. */
  cursor: (target: number): number => 76 + 2 * target,
  stride: (target: number): number => 77 + 2 * target,
  /** Where an updated stream starts. Up to `lastStart`, the kernel moves that past the first dead, and not the living back. */
  start: 84,
  lastStart: 85,
  /** Each kernel puts those that it needs here when it is made. */
  constants: 96,
  words: 2048,
};

export function callWord(word: number): Code {
  return i32.load(i32.constant(0), word * 4);
}
