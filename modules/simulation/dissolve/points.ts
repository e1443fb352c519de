/** Geometry on flat arrays of points. It runs over every vertex at every frame, so the loops allocate nothing. */
import type { Vector3 } from '../../fields/values';
import type { Pose } from '../../base/pose';

/** A place on a surface that stays with it in any pose. */
export interface SurfacePoint {
  readonly triangle: number;
  readonly weights: Vector3;
}

/** Many of them, with three weights for each. */
export interface SurfacePoints {
  readonly triangles: Uint32Array;
  readonly weights: Float64Array;
}

export interface Triangles {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

export const vectorOf = (part: (axis: number) => number): Vector3 => [part(0), part(1), part(2)];
export const distance = (a: Vector3, b: Vector3): number => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

/** Laid out as Babylon's are. */
export function matrixOf(pose: Pose): Float32Array {
  return new Float32Array(pose.matrix());
}

export function transformed([x, y, z]: Vector3, m: Float32Array): Vector3 {
  return vectorOf((k) => x * m[k] + y * m[4 + k] + z * m[8 + k] + m[12 + k]);
}

/** Blends a vector that each vertex has. */
export function blendAt(values: Float32Array, indices: Uint32Array, { triangle, weights }: SurfacePoint): Vector3 {
  const at = 3 * triangle;
  return vectorOf(
    (axis) =>
      values[3 * indices[at] + axis] * weights[0] +
      values[3 * indices[at + 1] + axis] * weights[1] +
      values[3 * indices[at + 2] + axis] * weights[2],
  );
}

/** Blends a vector that each vertex has, at many points, into three numbers for each. */
export function blendAll(
  values: Float32Array,
  indices: Uint32Array,
  { triangles, weights }: SurfacePoints,
  into: Float64Array,
): Float64Array {
  for (let i = 0, at = 0; i < triangles.length; i++, at += 3) {
    const a = 3 * indices[3 * triangles[i]];
    const b = 3 * indices[3 * triangles[i] + 1];
    const c = 3 * indices[3 * triangles[i] + 2];
    const u = weights[at];
    const v = weights[at + 1];
    const w = weights[at + 2];
    into[at] = values[a] * u + values[b] * v + values[c] * w;
    into[at + 1] = values[a + 1] * u + values[b + 1] * v + values[c + 1] * w;
    into[at + 2] = values[a + 2] * u + values[b + 2] * v + values[c + 2] * w;
  }
  return into;
}

/** The lengths of what `blendAll` gives. Points that follow each other in one triangle share its corners. */
// prettier-ignore
export function blendedLengths(values: Float32Array, indices: Uint32Array, { triangles, weights }: SurfacePoints, into: Float32Array): Float32Array {
  for (let i = 0; i < triangles.length; ) {
    const triangle = triangles[i];
    const a = 3 * indices[3 * triangle], b = 3 * indices[3 * triangle + 1], c = 3 * indices[3 * triangle + 2];
    const ax = values[a], ay = values[a + 1], az = values[a + 2];
    const bx = values[b], by = values[b + 1], bz = values[b + 2];
    const cx = values[c], cy = values[c + 1], cz = values[c + 2];
    do {
      const u = weights[3 * i], v = weights[3 * i + 1], w = weights[3 * i + 2];
      into[i] = lengthOf(ax * u + bx * v + cx * w, ay * u + by * v + cy * w, az * u + bz * v + cz * w);
    } while (++i < triangles.length && triangles[i] === triangle);
  }
  return into;
}

/** A sweep's reaches lie along one axis, and need no root. */
function lengthOf(x: number, y: number, z: number): number {
  return y === 0 && z === 0 ? Math.abs(x) : Math.sqrt(x * x + y * y + z * z);
}

export function lengthsOf(vectors: Float32Array, into: Float32Array): Float32Array {
  for (let i = 0, at = 0; i < into.length; i++, at += 3)
    into[i] = lengthOf(vectors[at], vectors[at + 1], vectors[at + 2]);
  return into;
}

export function areaOf({ positions, indices }: Triangles, triangle: number): number {
  const a = 3 * indices[3 * triangle];
  const b = 3 * indices[3 * triangle + 1];
  const c = 3 * indices[3 * triangle + 2];
  const x = positions[b] - positions[a];
  const y = positions[b + 1] - positions[a + 1];
  const z = positions[b + 2] - positions[a + 2];
  const u = positions[c] - positions[a];
  const v = positions[c + 1] - positions[a + 1];
  const w = positions[c + 2] - positions[a + 2];
  const nx = y * w - z * v;
  const ny = z * u - x * w;
  const nz = x * v - y * u;
  return Math.sqrt(nx * nx + ny * ny + nz * nz) / 2;
}

/** By area, so that a finely modelled face does not outweigh the body. */
export function centroidOf(surfaces: readonly Triangles[]): Vector3 {
  const sum = new Float64Array(3);
  let total = 0;
  for (const surface of surfaces) {
    const { positions, indices } = surface;
    for (let at = 0; at < indices.length; at += 3) {
      // The dust keeps a surface of no area from having no centroid.
      const weight = areaOf(surface, at / 3) + 1e-30;
      total += 3 * weight;
      for (let k = 0; k < 3; k++) {
        sum[k] +=
          weight *
          (positions[3 * indices[at] + k] + positions[3 * indices[at + 1] + k] + positions[3 * indices[at + 2] + k]);
      }
    }
  }
  return vectorOf((axis) => sum[axis] / total);
}

export function boundsOf(positions: Float32Array): { low: Vector3; high: Vector3 } {
  const [low, high] = [Infinity, -Infinity].map((start): [number, number, number] => [start, start, start]);
  for (let k = 0; k < 3; k++) [low[k], high[k]] = rangeOf(positions, k, 3);
  return { low, high };
}

/** The least and the greatest of every `stride`-th value. */
export function rangeOf(values: Float32Array, first = 0, stride = 1): [least: number, greatest: number] {
  let least = Infinity;
  let greatest = -Infinity;
  for (let i = first; i < values.length; i += stride) {
    if (values[i] < least) least = values[i];
    if (values[i] > greatest) greatest = values[i];
  }
  return [least, greatest];
}
