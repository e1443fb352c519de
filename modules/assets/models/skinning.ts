/** Linear blend skinning. It runs at every step, so it works in place and allocates nothing. */
import { limits } from '../../base/limits';

/** Four bones for each vertex. */
export interface Influences {
  readonly bones: Uint32Array;
  readonly weights: Float32Array;
}

const blend = new Float64Array(16);

/** A broken animation must not put NaN into a kernel. */
function bounded(value: number): number {
  return Math.abs(value) <= limits.magnitude ? value : Math.sign(value) * limits.magnitude || 0;
}

function blendMatrices(vertex: number, influences: readonly Influences[], matrices: Float32Array): void {
  let total = 0;
  for (let k = 0; k < 16; k++) blend[k] = 0;
  for (const { bones, weights } of influences) {
    for (let i = 4 * vertex; i < 4 * vertex + 4; i++) {
      const weight = weights[i];
      const at = 16 * (bones[i] + 1);
      if (!(weight > 0 && at < matrices.length)) continue;
      total += weight;
      for (let k = 0; k < 15; k++) blend[k] += matrices[at + k] * weight;
    }
  }
  if (total !== 1) for (let k = 0; k < 15; k++) blend[k] = total > 0 ? blend[k] / total : matrices[k];
}

/** `matrices` holds the matrix of vertices with no bone, then one for each bone. */
export function skinVertices(
  positions: Float32Array,
  normals: Float32Array,
  influences: readonly Influences[],
  matrices: Float32Array,
): void {
  const m = blend;
  for (let at = 0; at < positions.length; at += 3) {
    if (at === 0 || influences.length > 0) blendMatrices(at / 3, influences, matrices);
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    for (let k = 0; k < 3; k++) positions[at + k] = bounded(x * m[k] + y * m[4 + k] + z * m[8 + k] + m[12 + k]);
    turnNormal(normals, at, m);
  }
}

/** By the inverse transpose, as cofactors, which keeps a normal square to a surface that is stretched unevenly. */
function turnNormal(normals: Float32Array, at: number, m: Float64Array): void {
  const x = normals[at];
  const y = normals[at + 1];
  const z = normals[at + 2];
  const c0 = m[5] * m[10] - m[6] * m[9];
  const c1 = m[6] * m[8] - m[4] * m[10];
  const c2 = m[4] * m[9] - m[5] * m[8];
  const nx = x * c0 + y * (m[9] * m[2] - m[10] * m[1]) + z * (m[1] * m[6] - m[2] * m[5]);
  const ny = x * c1 + y * (m[10] * m[0] - m[8] * m[2]) + z * (m[2] * m[4] - m[0] * m[6]);
  const nz = x * c2 + y * (m[8] * m[1] - m[9] * m[0]) + z * (m[0] * m[5] - m[1] * m[4]);
  const mirror = m[0] * c0 + m[1] * c1 + m[2] * c2 < 0 ? -1 : 1;
  const scale = mirror / Math.sqrt(nx * nx + ny * ny + nz * nz);
  normals[at] = bounded(nx * scale);
  normals[at + 1] = bounded(ny * scale);
  normals[at + 2] = bounded(nz * scale);
}
