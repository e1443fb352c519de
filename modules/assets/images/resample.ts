import type { Pixels } from '../assets';
import { type Bitmap, texelsOf } from './bitmap';

/** Undoes an EXIF orientation. 2 to 4 mirror the image or turn it by half, and 5 to 8 also swap its axes. */
export function upright(stored: Bitmap, orientation: number): Bitmap {
  if (orientation === 1) return stored;
  const fromRight = [2, 3, 7, 8].includes(orientation);
  const fromBottom = [3, 4, 6, 7].includes(orientation);
  const first = (fromRight ? stored.width - 1 : 0) + (fromBottom ? (stored.height - 1) * stored.width : 0);
  const axes = [
    { length: stored.width, stride: fromRight ? -1 : 1 },
    { length: stored.height, stride: fromBottom ? -stored.width : stored.width },
  ];
  const [across, down] = orientation > 4 ? axes.reverse() : axes;
  const source = texelsOf(stored);
  const texels = new Uint32Array(source.length);
  for (let y = 0; y < down.length; y++) {
    for (let x = 0; x < across.length; x++)
      texels[y * across.length + x] = source[first + y * down.stride + x * across.stride];
  }
  return { width: across.length, height: down.length, data: new Uint8Array(texels.buffer) };
}

/** From the bottom row, and thinned to `longestSide` by taking the nearest texel. */
export function pixelsOf(bitmap: Bitmap, longestSide = Infinity): Pixels {
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.min(side, longestSide));
  const source = texelsOf(bitmap);
  const texels = new Uint32Array(width * height);
  for (let y = 0; y < height; y++) {
    const row = bitmap.height - 1 - Math.floor(((y + 0.5) * bitmap.height) / height);
    for (let x = 0; x < width; x++) {
      texels[y * width + x] = source[row * bitmap.width + Math.floor(((x + 0.5) * bitmap.width) / width)];
    }
  }
  return { width, height, texels };
}
