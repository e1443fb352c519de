/** Small matrices, for the rare poses that a turn and a scale cannot describe. They allocate freely. */

/** Nine numbers, axis by axis. */
export type Matrix3 = readonly number[];

export const matrixFrom = (entry: (axis: number, part: number) => number): Matrix3 =>
  Array.from({ length: 9 }, (_, i) => entry(Math.floor(i / 3), i % 3));

export const identity = matrixFrom((axis, part) => Number(axis === part));

export const transposed = (m: Matrix3): Matrix3 => matrixFrom((axis, part) => m[3 * part + axis]);

/** `outer` after `inner`. */
export const times = (outer: Matrix3, inner: Matrix3): Matrix3 =>
  matrixFrom((axis, part) => [0, 1, 2].reduce((sum, k) => sum + outer[3 * k + part] * inner[3 * axis + k], 0));

/** Each axis is the cross product of the other two. */
export function cofactors(m: Matrix3): Matrix3 {
  const at = (axis: number, part: number): number => m[3 * (axis % 3) + (part % 3)];
  return matrixFrom((a, p) => at(a + 1, p + 1) * at(a + 2, p + 2) - at(a + 1, p + 2) * at(a + 2, p + 1));
}

/** The rows of the inverse of a matrix with unit axes. A flat one has none, and gives those of the identity. */
export function inverseRows(m: Matrix3): Matrix3 {
  const rows = cofactors(m);
  const determinant = m[0] * rows[0] + m[1] * rows[1] + m[2] * rows[2];
  return Math.abs(determinant) > 1e-9 ? rows.map((value) => value / determinant) : identity;
}

/** The turn of the polar decomposition, by Newton's method, for a matrix that does not mirror. It may be flat. */
export function nearestTurn(m: Matrix3): Matrix3 {
  for (let i = 0; i < 10; i++) {
    const other = cofactors(m);
    const [size, otherSize] = [Math.hypot(...m), Math.hypot(...other)];
    if (!(otherSize > 0)) return identity;
    m = m.map((value, k) => (value / size + other[k] / otherSize) * Math.sqrt(0.75));
  }
  return m;
}
