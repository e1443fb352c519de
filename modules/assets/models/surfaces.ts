import { assetLimits, checkCount } from '../asset-limits';
import type { Surface } from '../assets';

/** White, and otherwise zero. Throws if it would be empty or past the limits. */
export function blankSurface(vertexCount: number, indexCount: number): Surface {
  if (indexCount === 0) throw new Error('it has no triangles');
  checkCount(vertexCount, assetLimits.vertices, 'vertices');
  checkCount(indexCount / 3, assetLimits.triangles, 'triangles');
  return {
    positions: new Float32Array(3 * vertexCount),
    normals: new Float32Array(3 * vertexCount),
    uvs: new Float32Array(2 * vertexCount),
    colors: new Float32Array(4 * vertexCount).fill(1),
    indices: new Uint32Array(indexCount),
  };
}

/** At each vertex, the mean of the directions of its triangles, as a unit vector. */
export function smoothNormals(positions: ArrayLike<number>, indices: ArrayLike<number>): Float64Array {
  const normals = new Float64Array(positions.length);
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]];
    const [x, y, z] = [0, 1, 2].map((axis) => positions[a + axis] - positions[b + axis]);
    const [u, v, w] = [0, 1, 2].map((axis) => positions[c + axis] - positions[b + axis]);
    const normal = unit(y * w - z * v, z * u - x * w, x * v - y * u);
    for (const at of [a, b, c]) for (let axis = 0; axis < 3; axis++) normals[at + axis] += normal[axis];
  }
  for (let at = 0; at < normals.length; at += 3) normals.set(unit(normals[at], normals[at + 1], normals[at + 2]), at);
  return normals;
}

function unit(x: number, y: number, z: number): number[] {
  const length = Math.sqrt(x * x + y * y + z * z) || 1;
  return [x / length, y / length, z / length];
}
