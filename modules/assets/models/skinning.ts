/** Linear blend skinning. It runs over every vertex at every step, so its loops keep their matrices in variables. */
import { limits } from '../../base/limits';
import { memoized } from '../../base/memoized';

/** Four bones for each vertex. */
export interface Influences {
  readonly bones: Uint32Array;
  readonly weights: Float32Array;
}

export type Vertices = Readonly<Record<'positions' | 'normals', Float32Array>>;

const noRuns = new Uint32Array(0);
const { magnitude } = limits;

/** A broken animation must not put NaN into a kernel. */
function bound(vectors: Float32Array, at: number): void {
  for (let k = at; k < at + 3; k++)
    if (!(Math.abs(vectors[k]) <= magnitude)) vectors[k] = Math.sign(vectors[k]) * magnitude || 0;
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

/**
 * `matrices` holds the matrix of vertices with no bone, then one for each bone. With no source, it works in place.
 * With marks, it moves only the vertices that have one.
 */
// prettier-ignore
export function skinVertices(
  positions: Float32Array,
  normals: Float32Array,
  influences: readonly Influences[],
  matrices: Float32Array,
  { positions: restPositions, normals: restNormals }: Vertices = { positions, normals },
  marks?: Uint8Array,
): void {
  const ends = influences.length > 0 ? runEndsOf(influences) : noRuns;
  const count = (positions.length / 3) | 0;
  for (let run = 0, vertex = 0; run <= ends.length; run++) {
    const end = Math.min(run < ends.length ? ends[run] : count, count);
    while (marks && vertex < end && marks[vertex] === 0) vertex++;
    if (vertex >= end) continue;
    let m0 = 0, m1 = 0, m2 = 0, m4 = 0, m5 = 0, m6 = 0, m8 = 0, m9 = 0, m10 = 0, m12 = 0, m13 = 0, m14 = 0;
    let total = 0;
    // The turn after the last influence is for a vertex that has none, which takes the first matrix whole.
    for (let i = 0; i < 4 * influences.length || total === 0; i++) {
      let weight = 1, k = 0;
      if (i < 4 * influences.length) {
        weight = influences[i >> 2].weights[4 * vertex + (i & 3)];
        if (!(weight > 0)) continue;
        k = 16 * (influences[i >> 2].bones[4 * vertex + (i & 3)] + 1);
        if (!(k < matrices.length)) continue;
      }
      total += weight;
      m0 += matrices[k] * weight; m1 += matrices[k + 1] * weight; m2 += matrices[k + 2] * weight;
      m4 += matrices[k + 4] * weight; m5 += matrices[k + 5] * weight; m6 += matrices[k + 6] * weight;
      m8 += matrices[k + 8] * weight; m9 += matrices[k + 9] * weight; m10 += matrices[k + 10] * weight;
      m12 += matrices[k + 12] * weight; m13 += matrices[k + 13] * weight; m14 += matrices[k + 14] * weight;
    }
    const share = 1 / total;
    m0 *= share; m1 *= share; m2 *= share; m4 *= share; m5 *= share; m6 *= share;
    m8 *= share; m9 *= share; m10 *= share; m12 *= share; m13 *= share; m14 *= share;
    // Normals turn by the inverse transpose, as cofactors, which keeps them square to a surface that is stretched unevenly.
    const c0 = m5 * m10 - m6 * m9, c1 = m6 * m8 - m4 * m10, c2 = m4 * m9 - m5 * m8;
    const c4 = m9 * m2 - m10 * m1, c5 = m10 * m0 - m8 * m2, c6 = m8 * m1 - m9 * m0;
    const c8 = m1 * m6 - m2 * m5, c9 = m2 * m4 - m0 * m6, c10 = m0 * m5 - m1 * m4;
    const mirror = m0 * c0 + m1 * c1 + m2 * c2 < 0 ? -1 : 1;
    for (; vertex < end; vertex++) {
      if (marks && marks[vertex] === 0) continue;
      const at = 3 * vertex;
      const x = restPositions[at], y = restPositions[at + 1], z = restPositions[at + 2];
      const px = x * m0 + y * m4 + z * m8 + m12, py = x * m1 + y * m5 + z * m9 + m13, pz = x * m2 + y * m6 + z * m10 + m14;
      const u = restNormals[at], v = restNormals[at + 1], w = restNormals[at + 2];
      const nx = u * c0 + v * c4 + w * c8, ny = u * c1 + v * c5 + w * c9, nz = u * c2 + v * c6 + w * c10;
      const scale = mirror / Math.sqrt(nx * nx + ny * ny + nz * nz);
      positions[at] = px; positions[at + 1] = py; positions[at + 2] = pz;
      normals[at] = nx * scale; normals[at + 1] = ny * scale; normals[at + 2] = nz * scale;
      if (Math.abs(px) + Math.abs(py) + Math.abs(pz) + Math.abs((nx + ny + nz) * scale) <= magnitude) continue;
      bound(positions, at);
      bound(normals, at);
    }
  }
}
