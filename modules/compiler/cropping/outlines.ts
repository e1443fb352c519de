import { mostOutlines } from '../../../shaders/particle/features/crop';
import type { Coverage } from './coverage';

/**
 * An outline is how far a frame reaches from its centre in eight directions, in a quad of side 1: the greatest x, y, −x
 * and −y, and then the greatest x + y, −x + y, −x − y and x − y. Two such octagons are joined by taking the greater of
 * each number and grown by adding to each, which the vertex shader does for every particle.
 */
export const outlineFloats = 8;

const directions = [1, 0, 0, 1, -1, 0, 0, -1, 1, 1, -1, 1, -1, -1, 1, -1];

export const wholeQuads = new Float32Array(mostOutlines * outlineFloats).map((_, i) => (i & 4 ? 1 : 0.5));

function reachTo(outline: Float32Array, x: number, y: number): void {
  for (let i = 0; i < outlineFloats; i++)
    outline[i] = Math.max(outline[i], directions[2 * i] * x + directions[2 * i + 1] * y);
}

/** One for each frame of a sheet, along its rows from the bottom one. `shown` is the channels that make a texel show. */
export function outlinesOf(
  { size, cell, columns, cells }: Coverage,
  shown: number,
  tilesX: number,
  tilesY: number,
): Float32Array {
  const [across, up] = [size[0] / cell / tilesX, size[1] / cell / tilesY];
  const outlines = new Float32Array(Math.min(tilesX * tilesY, mostOutlines) * outlineFloats).fill(-Infinity);
  const within = (share: number): number => Math.min(Math.max(share, 0), 1) - 0.5;
  for (let tile = 0; tile < tilesX * tilesY; tile++) {
    const [column, row] = [tile % tilesX, Math.floor(tile / tilesX)];
    const outline = outlines.subarray((tile % mostOutlines) * outlineFloats);
    for (let y = Math.floor(row * up); y < (row + 1) * up; y++) {
      let [left, right] = [Math.floor(column * across), Math.min(Math.ceil((column + 1) * across), columns)];
      while (left < right && !(cells[y * columns + left] & shown)) left++;
      while (left < right && !(cells[y * columns + right - 1] & shown)) right--;
      if (left === right) continue;
      for (const x of [left, right])
        for (const edge of [y, y + 1]) reachTo(outline, within(x / across - column), within(edge / up - row));
    }
  }
  // An empty frame is a point.
  return outlines.map((reach) => (reach === -Infinity ? 0 : reach));
}
