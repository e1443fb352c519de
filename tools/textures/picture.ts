import { encode } from 'fast-png';
import { PNG } from 'pngjs';
import { type Rgb, saturate, smoothstep } from './maths';

/** Linear light, not multiplied by its alpha. */
export type Texel = readonly [...Rgb, alpha: number];
/** x and y run from −1 to 1 across a tile, with y up. A number is the alpha of a white texel. */
export type Painter = (x: number, y: number) => Texel | number;

const colorTypes = { value: 0, vector: 2, grey: 4 } as const;

export interface Picture {
  readonly tileSize: readonly [width: number, height: number];
  readonly tiles?: readonly [columns: number, rows: number];
  /**
   * Which channels the file has, if not all four. `grey` keeps red and alpha. `value` keeps red and `vector` red, green
   * and blue, both as data and not as sRGB.
   */
  readonly channels?: keyof typeof colorTypes;
  /** Along each side of a texel, to smooth hard edges. */
  readonly samples?: number;
  /** Tiles count from the top left. */
  painter(tile: number): Painter;
}

export const sprite = (size: number, paint: Painter): Picture => ({ tileSize: [size, size], painter: () => paint });

export const grey = (level: number, alpha = 1): Texel => [level, level, level, alpha];

/** Takes a sprite to nothing before the edge of its quad, which would otherwise show as a square. */
export const rimFade = (radius: number, from = 0.75): number => smoothstep(0.99, from, radius);

const toSrgb = (light: number): number => (light < 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055);
const toByte = (share: number): number => Math.round(saturate(share) * 255);

const toTexel = (painted: Texel | number): Texel => (typeof painted === 'number' ? grey(1, painted) : painted);

/** The mean of a grid of samples within a texel of that size. Clear samples give it next to none of their colour. */
function averaged(paint: Painter, samples: number, width: number, height: number): Painter {
  const offset = (index: number): number => (index + 0.5) / samples - 0.5;
  return (x, y) => {
    const sum = [0, 0, 0, 0];
    for (let i = 0; i < samples ** 2; i++) {
      const texel = toTexel(paint(x + width * offset(i % samples), y + height * offset(Math.floor(i / samples))));
      const weight = saturate(texel[3]) + 1e-6;
      for (let channel = 0; channel < 4; channel++) sum[channel] += weight * (channel < 3 ? texel[channel] : 1);
    }
    return [sum[0] / sum[3], sum[1] / sum[3], sum[2] / sum[3], sum[3] / samples ** 2];
  };
}

export function toPng({
  tileSize: [tileWidth, tileHeight],
  tiles: [columns, rows] = [1, 1],
  channels,
  samples,
  painter,
}: Picture): Uint8Array {
  const [width, height] = [tileWidth * columns, tileHeight * rows];
  const data = Buffer.alloc(width * height * 4);
  const stored = channels === 'value' || channels === 'vector' ? saturate : toSrgb;
  for (let tile = 0; tile < columns * rows; tile++) {
    const paint = samples ? averaged(painter(tile), samples, 2 / tileWidth, 2 / tileHeight) : painter(tile);
    const corner = Math.floor(tile / columns) * tileHeight * width + (tile % columns) * tileWidth;
    for (let row = 0; row < tileHeight; row++)
      for (let column = 0; column < tileWidth; column++) {
        const [red, green, blue, alpha] = toTexel(
          paint((2 * column + 1) / tileWidth - 1, 1 - (2 * row + 1) / tileHeight),
        );
        data.set([stored(red), stored(green), stored(blue), alpha].map(toByte), (corner + row * width + column) * 4);
      }
  }
  if (!channels) return encode({ width, height, data }, { zlib: { level: 9 } });
  // This encoder filters its rows, which halves a smooth picture.
  return PNG.sync.write(Object.assign(new PNG(), { width, height, data }), {
    colorType: colorTypes[channels],
    deflateStrategy: 0,
  });
}
