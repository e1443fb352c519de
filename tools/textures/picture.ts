import { encode } from 'fast-png';
import { type Rgb, saturate, smoothstep } from './maths';

/** Linear light, not multiplied by its alpha. */
export type Texel = readonly [...Rgb, alpha: number];
/** x and y run from −1 to 1 across a tile, with y up. A number is the alpha of a white texel. */
export type Painter = (x: number, y: number) => Texel | number;

export interface Picture {
  readonly tileSize: readonly [width: number, height: number];
  readonly tiles?: readonly [columns: number, rows: number];
  /** Tiles count from the top left. */
  painter(tile: number): Painter;
}

export const sprite = (size: number, paint: Painter): Picture => ({ tileSize: [size, size], painter: () => paint });

/** Takes a sprite to nothing before the edge of its quad, which would otherwise show as a square. */
export const rimFade = (radius: number, from = 0.75): number => smoothstep(0.99, from, radius);

const toSrgb = (light: number): number => (light < 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055);
const toByte = (share: number): number => Math.round(saturate(share) * 255);

export function toPng({
  tileSize: [tileWidth, tileHeight],
  tiles: [columns, rows] = [1, 1],
  painter,
}: Picture): Uint8Array {
  const [width, height] = [tileWidth * columns, tileHeight * rows];
  const data = new Uint8Array(width * height * 4);
  for (let tile = 0; tile < columns * rows; tile++) {
    const paint = painter(tile);
    const corner = Math.floor(tile / columns) * tileHeight * width + (tile % columns) * tileWidth;
    for (let row = 0; row < tileHeight; row++)
      for (let column = 0; column < tileWidth; column++) {
        const texel = paint((2 * column + 1) / tileWidth - 1, 1 - (2 * row + 1) / tileHeight);
        const [red, green, blue, alpha] = typeof texel === 'number' ? [1, 1, 1, texel] : texel;
        data.set([toSrgb(red), toSrgb(green), toSrgb(blue), alpha].map(toByte), (corner + row * width + column) * 4);
      }
  }
  return encode({ width, height, data }, { zlib: { level: 9 } });
}
