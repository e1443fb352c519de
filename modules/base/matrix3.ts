/** Small matrices, for the poses that a turn and a scale cannot describe. Under an uneven scale, each step makes some. */

/** Nine numbers, axis by axis. */
export type Matrix3 = readonly number[];

export function matrixFrom(entry: (axis: number, part: number) => number): Matrix3 {
  // V8 is quick only where all have one kind of element.
  const m = [0.5, 0, 0, 0, 0, 0, 0, 0, 0];
  for (let axis = 0; axis < 3; axis++) for (let part = 0; part < 3; part++) m[3 * axis + part] = entry(axis, part);
  return m;
}

export const lengthOf = (m: Matrix3, axis: number): number =>
  Math.sqrt(m[3 * axis] ** 2 + m[3 * axis + 1] ** 2 + m[3 * axis + 2] ** 2);

export const identity = matrixFrom((axis, part) => Number(axis === part));

export const transposed = (m: Matrix3): Matrix3 => matrixFrom((axis, part) => m[3 * part + axis]);

/** `outer` after `inner`. */
export const times = (outer: Matrix3, inner: Matrix3): Matrix3 =>
  matrixFrom(
    (axis, part) =>
      outer[part] * inner[3 * axis] + outer[3 + part] * inner[3 * axis + 1] + outer[6 + part] * inner[3 * axis + 2],
  );

/** Each axis is the cross product of the other two. */
export function cofactors(m: Matrix3): Matrix3 {
  const at = (axis: number, part: number): number => m[3 * (axis % 3) + (part % 3)];
  return matrixFrom((a, p) => at(a + 1, p + 1) * at(a + 2, p + 2) - at(a + 1, p + 2) * at(a + 2, p + 1));
}

/** The rows of the inverse of a matrix with unit axes. A flat one has none, and gives those of the identity. */
export function inverseRows(m: Matrix3): Matrix3 {
  const rows = cofactors(m);
  const determinant = m[0] * rows[0] + m[1] * rows[1] + m[2] * rows[2];
  return Math.abs(determinant) > 1e-9 ? matrixFrom((axis, part) => rows[3 * axis + part] / determinant) : identity;
}

/** The turn of the polar decomposition, by Newton's method, for a matrix that does not mirror. It may be flat. */
export function nearestTurn(m: Matrix3): Matrix3 {
  const sizeOf = (m: Matrix3): number => Math.sqrt(lengthOf(m, 0) ** 2 + lengthOf(m, 1) ** 2 + lengthOf(m, 2) ** 2);
  for (let i = 0; i < 10; i++) {
    const [last, other] = [m, cofactors(m)];
    const [size, otherSize] = [sizeOf(last), sizeOf(other)];
    if (!(otherSize > 0)) return identity;
    m = matrixFrom(
      (axis, part) => (last[3 * axis + part] / size + other[3 * axis + part] / otherSize) * Math.sqrt(0.75),
    );
  }
  return m;
}
