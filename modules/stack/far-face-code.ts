/** What a mesh needs to draw its far faces first. */
import { memoized } from '../base/memoized';
import type { Geometry } from './geometry';

export { farFacesFormula } from '../../shaders/particle/features/far-faces';

/** All its triangles, and then all again. Odd vertices are those of the second copy. */
export const twice = memoized(({ indices, positions, uvs, normals, colors }: Geometry): Geometry => {
  const doubled = (values: Float32Array): Float32Array => {
    const size = (3 * values.length) / positions.length;
    return new Float32Array(2 * values.length).map((_, i) => values[Math.floor(i / size / 2) * size + (i % size)]);
  };
  return {
    indices: new Uint32Array(2 * indices.length).map(
      (_, i) => 2 * indices[i % indices.length] + +(i >= indices.length),
    ),
    positions: doubled(positions),
    uvs: uvs && doubled(uvs),
    normals: normals && doubled(normals),
    colors: colors && doubled(colors),
  };
});

/** The formula's arguments. A flat model has no far faces, and so none. */
export const farFacesOf = memoized(({ positions, normals }: Geometry): { values?: { middle?: number[] } } => {
  if (!normals) return { values: {} };
  const axes = [0, 1, 2].map((axis) => positions.filter((_, i) => i % 3 === axis));
  if (axes.some((values) => values.every((value) => value === values[0]))) return {};
  return { values: { middle: axes.map((values) => values.reduce((sum, value) => sum + value) / values.length) } };
});
