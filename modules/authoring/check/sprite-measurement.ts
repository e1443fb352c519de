import { channels, coverageOf } from '../../compiler/cropping/coverage';
import { outlineFloats, outlinesOf } from '../../compiler/cropping/outlines';
import type { SpriteMeasurement } from './measurement';

export interface Sprite {
  /** RGBA. */
  readonly texels: Uint8Array;
  readonly width: number;
  readonly height: number;
  readonly hasAlpha: boolean;
  /** The `channels` that make a texel show. */
  readonly shown: number;
  readonly tiles: readonly [columns: number, rows: number];
}

const hardEdgeLevel = 64;
/** Rows that are looked at for their steepness. */
const mostRows = 256;

/** The box of an outline, less the four corners that are cut off it. */
function areaOf([right, top, left, bottom, ...diagonals]: Float32Array): number {
  const cuts = [right + top, left + top, left + bottom, right + bottom].map((corner, i) => corner - diagonals[i]);
  return cuts.reduce((area, cut) => area - cut ** 2 / 2, (right + left) * (top + bottom));
}

function sharpnessOf({ texels, width, height, shown }: Sprite): Pick<SpriteMeasurement, 'steepness' | 'hasHardEdge'> {
  const levelAt = (x: number, y: number): number => {
    const i = 4 * (y * width + x);
    const color = shown & channels.color ? Math.max(texels[i], texels[i + 1], texels[i + 2]) : 0;
    return Math.max(color, shown & channels.alpha ? texels[i + 3] : 0);
  };
  const steps = new Uint32Array(256);
  let [count, edge] = [0, 0];
  for (let y = 0; y < height; y += Math.ceil(height / mostRows)) {
    for (let x = 0; x < width; x++) {
      const level = levelAt(x, y);
      if (level === 0) continue;
      if (x === 0 || y === 0 || x === width - 1) edge = Math.max(edge, level);
      const [beside, above] = [levelAt(Math.min(x + 1, width - 1), y), levelAt(x, Math.min(y + 1, height - 1))];
      steps[Math.max(Math.abs(level - beside), Math.abs(level - above))]++;
      count++;
    }
  }
  let steeper = 0;
  const step = steps.findLastIndex((found) => (steeper += found) > count / 100);
  return { steepness: Math.max(step, 0) / 255, hasHardEdge: edge > hardEdgeLevel };
}

export function measureSprite(sprite: Sprite): SpriteMeasurement {
  const { texels, width, height, hasAlpha, shown, tiles } = sprite;
  const coverage = coverageOf(texels, width, height);
  const floats = outlinesOf(coverage, shown, ...tiles);
  const outlines = Array.from({ length: floats.length / outlineFloats }, (_, i) =>
    floats.subarray(i * outlineFloats, (i + 1) * outlineFloats),
  );
  const [right, top, left, bottom] = [0, 1, 2, 3].map((side) => Math.max(...outlines.map((outline) => outline[side])));
  const croppedShare = outlines.reduce((sum, outline) => sum + areaOf(outline), 0) / outlines.length;
  const shownShare = coverage.cells.reduce((sum, cell) => sum + (cell & shown ? 1 : 0), 0) / coverage.cells.length;
  return {
    width,
    height,
    hasAlpha,
    boxShare: (right + left) * (top + bottom),
    filledShare: croppedShare > 0 ? Math.min(shownShare / croppedShare, 1) : 0,
    frameSide: Math.max(width / tiles[0], height / tiles[1]),
    ...sharpnessOf(sprite),
  };
}
