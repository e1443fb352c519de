/** Matrices of 16 numbers, axis by axis, with no projection in them. */
import { cofactors } from './matrix3';

/** Writes `inner`, from `start` on, and then `outer`, as one matrix at `at`. */
export function multiplyInto(
  into: Float32Array,
  at: number,
  inner: ArrayLike<number>,
  start: number,
  outer: ArrayLike<number>,
): void {
  for (let row = 0; row < 16; row += 4) {
    const x = inner[start + row],
      y = inner[start + row + 1],
      z = inner[start + row + 2],
      w = inner[start + row + 3];
    for (let i = 0; i < 4; i++)
      into[at + row + i] = x * outer[i] + y * outer[4 + i] + z * outer[8 + i] + w * outer[12 + i];
  }
}

export function product(inner: ArrayLike<number>, outer: ArrayLike<number>): Float32Array {
  const both = new Float32Array(16);
  multiplyInto(both, 0, inner, 0, outer);
  return both;
}

const determinantOf = (m: ArrayLike<number>): number =>
  m[0] * (m[5] * m[10] - m[6] * m[9]) + m[1] * (m[6] * m[8] - m[4] * m[10]) + m[2] * (m[4] * m[9] - m[5] * m[8]);

export const isMirrored = (m: ArrayLike<number>): boolean => determinantOf(m) < 0;

/** One that has no inverse is given back. */
export function inverseOf(m: ArrayLike<number>): number[] {
  const determinant = determinantOf(m);
  if (determinant === 0) return Array.from(m);
  const rows = cofactors([m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]]).map((value) => value / determinant);
  const axis = (i: number): number[] => [rows[i], rows[3 + i], rows[6 + i], 0];
  const shift = [0, 3, 6].map((at) => -(rows[at] * m[12] + rows[at + 1] * m[13] + rows[at + 2] * m[14]));
  return [...axis(0), ...axis(1), ...axis(2), ...shift, 1];
}
