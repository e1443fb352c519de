import type { System } from '../../format/effect';
import { type Geometry, quad } from '../batch';
import { mayCrop } from './may-crop';

/**
 * The quad with each corner twice, told apart by Z, for the vertex shader to move onto a frame's outline. Where nothing
 * is cut off, the first two triangles are the quad's and the rest have no area.
 */
const octagon: Geometry = {
  positions: Float32Array.of(...quad.positions, ...quad.positions.map((value, i) => (i % 3 === 2 ? 1 : value))),
  indices: Uint32Array.of(...quad.indices, 0, 4, 1, 1, 5, 2, 2, 6, 3, 3, 7, 0),
};

/** What a system's billboards are drawn with: one of two constant objects. */
export function quadFor(system: System): Geometry {
  return mayCrop(system) ? octagon : quad;
}
