import type { Surface } from '../assets/assets';

/** What is drawn once for each record. */
export type Geometry = Pick<Surface, 'positions' | 'indices'> & Partial<Surface>;

export const quad: Geometry = {
  positions: Float32Array.of(-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0),
  indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
};

/**
 * The quad with each corner twice, told apart by Z, for the vertex shader to move onto a frame's outline. Where nothing
 * is cut off, the first two triangles are the quad's and the rest have no area.
 */
export const octagon: Geometry = {
  positions: Float32Array.of(...quad.positions, ...quad.positions.map((value, i) => (i % 3 === 2 ? 1 : value))),
  indices: Uint32Array.of(...quad.indices, 0, 4, 1, 1, 5, 2, 2, 6, 3, 3, 7, 0),
};

/** From the centre to the furthest corner. That of a file is not known from its name. */
export function modelRadius(reference: string): number {
  return /^(builtin:|$)/i.test(reference) ? 1.2 : Infinity;
}
