/** Turns an image file into an engine's texture. */
import { checkSize, isOpaque } from '../../assets/images/bitmap';
import { decodeInPage } from '../../assets/images/decode-in-page';
import { readHeader } from '../../assets/images/header';
import type { Reading } from '../../assets/images/reading';
import { stretchRed, weightByAlpha } from '../../assets/images/texels';
import type { Image, TextureSource } from './texture-source';

export function pixelsOf(bitmap: ImageBitmap): ImageData {
  const { width, height } = bitmap;
  const canvas = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  canvas.drawImage(bitmap, 0, 0);
  return canvas.getImageData(0, 0, width, height);
}

/** A canvas loses the colour under low alpha. That is weighted away in a sprite, but in a noise it counts. */
async function exactTexels(image: ImageData, bytes: Uint8Array): Promise<Uint8ClampedArray> {
  if (isOpaque(image)) return image.data;
  const { decodePixels } = await import('../../assets/images/decode-pixels');
  // Rejects for the kinds that only a browser decodes.
  return decodePixels(bytes, Infinity).then(
    ({ texels }) => new Uint8ClampedArray(texels.buffer),
    () => image.data,
  );
}

/** Rejects with the cause. */
export async function readImage<Texture>(
  bytes: Uint8Array,
  reading: Reading,
  source: TextureSource<Texture>,
): Promise<Image<Texture>> {
  if (source.isHeadless) {
    const { width, height, hasAlpha } = await readHeader(bytes);
    return { texture: source.fromTexels(new Uint8Array(4), 1, 1, false), width, height, hasAlpha };
  }
  const { bitmap, hasAlpha } = await decodeInPage(bytes, { premultiplyAlpha: 'none', imageOrientation: 'flipY' });
  const { width, height } = bitmap;
  checkSize(width, height, source.longestSide);
  const isSrgb = reading === 'color' || reading === 'weightedColor';
  const change = reading === 'noise' ? stretchRed : reading === 'weightedColor' && hasAlpha ? weightByAlpha : undefined;
  if (!change) return { texture: await source.fromBitmap(bitmap, isSrgb), width, height, hasAlpha };
  const image = pixelsOf(bitmap);
  bitmap.close();
  const texels = reading === 'noise' ? await exactTexels(image, bytes) : image.data;
  change(texels);
  return { texture: source.fromTexels(new Uint8Array(texels.buffer), width, height, isSrgb), width, height, hasAlpha };
}
