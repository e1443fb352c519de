/** Images as plain texels, for those that cannot be copied as they are. */
import { encode } from 'fast-png';
import UTIF from 'utif2';
import { readHeader } from '../../../assets/images/header';
import { decodePixels } from '../../../assets/images/decode-pixels';
import { limits } from '../../../base/limits';
import { decodePsd } from './psd';

/** RGBA, from the top row. */
export interface Bitmap {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

export function checkSize(width: number, height: number): void {
  if (!(Math.min(width, height) >= 1 && Math.max(width, height) <= limits.imageSide)) {
    throw new Error(`it is ${width}×${height} pixels, and the limit is ${limits.imageSide} a side`);
  }
}

function decodeTiff(bytes: Uint8Array): Bitmap {
  const { buffer } = new Uint8Array(bytes);
  const [page] = UTIF.decode(buffer);
  checkSize(Number(page.t256), Number(page.t257));
  UTIF.decodeImage(buffer, page);
  return { width: page.width, height: page.height, data: UTIF.toRGBA8(page) };
}

function decodePngOrJpeg(bytes: Uint8Array): Bitmap {
  const { width, height, texels } = decodePixels(bytes, limits.imageSide);
  const flipped = new Uint32Array(texels.length);
  for (let y = 0; y < height; y++) flipped.set(texels.subarray(y * width, (y + 1) * width), (height - 1 - y) * width);
  return { width, height, data: new Uint8Array(flipped.buffer) };
}

/** Rejects with the cause. */
export async function decodeBitmap(bytes: Uint8Array, extension: string): Promise<Bitmap> {
  if (extension === 'psd') return decodePsd(bytes, checkSize);
  if (/^tiff?$/.test(extension)) return decodeTiff(bytes);
  if (/^(png|jpe?g)$/.test(extension)) return decodePngOrJpeg(bytes);
  if (extension !== 'tga') throw new Error('only PNG, JPEG, TGA, PSD and TIFF images are read');
  const { width, height } = await readHeader(bytes);
  checkSize(width, height);
  const { decodeTga } = await import('@lunapaint/tga-codec');
  return (await decodeTga(bytes, { detectAmbiguousAlphaChannel: true })).image;
}

export const isOpaque = ({ data }: Bitmap): boolean => data.every((value, i) => i % 4 < 3 || value === 255);

/** Whether its rim is black, as that of a picture made to be added to the scene. */
export function isOnBlack({ width, height, data }: Bitmap): boolean {
  const light = (texel: number): number => Math.max(data[4 * texel], data[4 * texel + 1], data[4 * texel + 2]);
  let sum = 0;
  for (let x = 0; x < width; x++) sum += light(x) + light((height - 1) * width + x);
  for (let y = 0; y < height; y++) sum += light(y * width) + light((y + 1) * width - 1);
  return sum / (2 * (width + height)) < 24;
}

/** An opaque picture gets no alpha channel, which is how a material tells that it has none. */
export function encodePng(bitmap: Bitmap): Uint8Array {
  const { width, height, data } = bitmap;
  if (!isOpaque(bitmap)) return encode({ width, height, data, channels: 4 });
  const colors = new Uint8Array(3 * width * height).map((_, i) => data[i + Math.floor(i / 3)]);
  return encode({ width, height, data: colors, channels: 3 });
}
