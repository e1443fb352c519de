/** Linear blend skinning. It runs at every step, so it works in place and allocates nothing. */
import { limits } from '../../base/limits';
import { memoized } from '../../base/memoized';

/** Four bones for each vertex. */
export interface Influences {
  readonly bones: Uint32Array;
  readonly weights: Float32Array;
}

const blend = new Float64Array(16);
const noRuns = new Uint32Array(0);
const { magnitude } = limits;

/** A broken animation must not put NaN into a kernel. */
function bounded(value: number): number {
  return Math.abs(value) <= magnitude ? value : Math.sign(value) * magnitude || 0;
}

/** Where each run of vertices with the same bones and weights ends. A run shares one matrix. */
const runEndsOf = memoized((influences: readonly Influences[]): Uint32Array => {
  const differs = new Uint8Array(influences[0].weights.length >> 2);
  for (const { bones, weights } of influences) {
    for (let i = 4; i < weights.length; i++)
      if (bones[i] !== bones[i - 4] || weights[i] !== weights[i - 4]) differs[i >> 2] = 1;
  }
  const ends = [];
  for (let vertex = 1; vertex < differs.length; vertex++) if (differs[vertex]) ends.push(vertex);
  return Uint32Array.from(ends);
});

function blendMatrices(vertex: number, influences: readonly Influences[], matrices: Float32Array): void {
  let total = 0;
  for (let k = 0; k < 16; k++) blend[k] = 0;
  for (let set = 0; set < influences.length; set++) {
    const { bones, weights } = influences[set];
    for (let i = 4 * vertex; i < 4 * vertex + 4; i++) {
      const weight = weights[i];
      const at = 16 * (bones[i] + 1);
      if (!(weight > 0 && at < matrices.length)) continue;
      total += weight;
      for (let k = 0; k < 16; k += 4) {
        blend[k] += matrices[at + k] * weight;
        blend[k + 1] += matrices[at + k + 1] * weight;
        blend[k + 2] += matrices[at + k + 2] * weight;
      }
    }
  }
  if (!(total > 0)) for (let k = 0; k < 15; k++) blend[k] = matrices[k];
  else if (total !== 1) for (let k = 0, share = 1 / total; k < 15; k++) blend[k] *= share;
}

/** `matrices` holds the matrix of vertices with no bone, then one for each bone. */
export function skinVertices(
  positions: Float32Array,
  normals: Float32Array,
  influences: readonly Influences[],
  matrices: Float32Array,
): void {
  const ends = influences.length > 0 ? runEndsOf(influences) : noRuns;
  for (let run = 0, start = 0; run <= ends.length; run++) {
    const end = run < ends.length ? Math.min(3 * ends[run], positions.length) : positions.length;
    blendMatrices(start / 3, influences, matrices);
    moveRun(positions, normals, start, end);
    start = end;
  }
}

/** Normals turn by the inverse transpose, as cofactors, which keeps them square to a surface that is stretched unevenly. */
function moveRun(positions: Float32Array, normals: Float32Array, start: number, end: number): void {
  const m = blend;
  const m0 = m[0], m1 = m[1], m2 = m[2], m4 = m[4], m5 = m[5], m6 = m[6], m8 = m[8], m9 = m[9], m10 = m[10]; // prettier-ignore
  const c0 = m5 * m10 - m6 * m9, c1 = m6 * m8 - m4 * m10, c2 = m4 * m9 - m5 * m8; // prettier-ignore
  const c4 = m9 * m2 - m10 * m1, c5 = m10 * m0 - m8 * m2, c6 = m8 * m1 - m9 * m0; // prettier-ignore
  const c8 = m1 * m6 - m2 * m5, c9 = m2 * m4 - m0 * m6, c10 = m0 * m5 - m1 * m4; // prettier-ignore
  const mirror = m0 * c0 + m1 * c1 + m2 * c2 < 0 ? -1 : 1;
  for (let at = start; at < end; at += 3) {
    const x = positions[at], y = positions[at + 1], z = positions[at + 2]; // prettier-ignore
    const px = x * m0 + y * m4 + z * m8 + m[12];
    const py = x * m1 + y * m5 + z * m9 + m[13];
    const pz = x * m2 + y * m6 + z * m10 + m[14];
    const u = normals[at], v = normals[at + 1], w = normals[at + 2]; // prettier-ignore
    const nx = u * c0 + v * c4 + w * c8;
    const ny = u * c1 + v * c5 + w * c9;
    const nz = u * c2 + v * c6 + w * c10;
    const scale = mirror / Math.sqrt(nx * nx + ny * ny + nz * nz);
    positions[at] = px;
    positions[at + 1] = py;
    positions[at + 2] = pz;
    normals[at] = nx * scale;
    normals[at + 1] = ny * scale;
    normals[at + 2] = nz * scale;
    if (Math.abs(px) + Math.abs(py) + Math.abs(pz) + Math.abs((nx + ny + nz) * scale) <= magnitude) continue;
    for (let k = at; k < at + 3; k++) {
      positions[k] = bounded(positions[k]);
      normals[k] = bounded(normals[k]);
    }
  }
}
