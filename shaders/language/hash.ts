/** Stateless randomness: the same integer mix on the host and in kernels. */
import type { Float, Int } from './scalars';

// The multipliers of Chris Wellons's "lowbias32", a bijection of 32-bit integers.
const first = 0x7feb352d;
const second = 0x846ca68b;

/** Like `mix`, for one step less, where only the high bits are wanted. */
export function mixHighBits(value: Int): Int {
  const a = value.xor(value.shiftRight(16)).mul(first);
  return a.xor(a.shiftRight(15)).mul(second);
}

export function mix(value: Int): Int {
  const b = mixHighBits(value);
  return b.xor(b.shiftRight(16));
}

export function mixOnHost(value: number): number {
  const a = Math.imul(value ^ (value >>> 16), first);
  const b = Math.imul(a ^ (a >>> 15), second);
  return b ^ (b >>> 16);
}

export function hashText(text: string, seed = 0): number {
  let hash = mixOnHost(seed ^ 0x9e3779b9);
  for (let i = 0; i < text.length; i++) hash = mixOnHost(hash + text.charCodeAt(i));
  return hash;
}

/** In [0, 1), from the top 24 bits, which a float holds exactly. */
export function uniform(hash: Int): Float {
  return hash
    .shiftRight(8)
    .toFloat()
    .mul(2 ** -24);
}

export function uniformOnHost(hash: number): number {
  return (hash >>> 8) * 2 ** -24;
}
