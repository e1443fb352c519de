/** Turns a file or a built-in image into an engine's texture. */
import { checkSize, isOpaque } from '../../assets/images/bitmap';
import { type BuiltinName, builtinSide, paint } from '../../assets/images/builtin-textures';
import { decodeInPage } from '../../assets/images/decode-in-page';
import type { Reading } from '../../assets/images/reading';
import { stretchRed, weightByAlpha } from '../../assets/images/texels';

export interface AnyTexture {
  name: string;
  dispose(): void;
}

export interface Image<Texture = AnyTexture> {
  readonly texture: Texture;
  /** Whether the file has an alpha channel. */
  readonly hasAlpha: boolean;
}

/** Makes an engine's textures, with mipmaps. The bottom row comes first. */
export interface TextureSource<Texture> {
  readonly longestSide: number;
  /** Of RGBA bytes. */
  fromTexels(texels: Uint8Array, width: number, height: number, isSrgb: boolean): Texture;
  fromBitmap(bitmap: ImageBitmap, isSrgb: boolean): Promise<Texture>;
  /** Starts finding where a texture has anything to show, so that quads can be cropped to that. */
  readCoverage(texture: Texture): unknown;
}

/** Its colour is linear, and weighted by alpha. */
export function paintImage<Texture extends AnyTexture>(
  name: BuiltinName,
  source: TextureSource<Texture>,
): Image<Texture> {
  const texels = paint(name, ([red, green, blue, alpha]) => [red * alpha, green * alpha, blue * alpha, alpha]);
  const texture = source.fromTexels(texels, builtinSide, builtinSide, false);
  texture.name = `builtin:${name}`;
  return { texture, hasAlpha: true };
}

function readBack(bitmap: ImageBitmap): ImageData {
  const { width, height } = bitmap;
  const canvas = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  canvas.drawImage(bitmap, 0, 0);
  bitmap.close();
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
  const { bitmap, hasAlpha } = await decodeInPage(bytes, { premultiplyAlpha: 'none', imageOrientation: 'flipY' });
  const { width, height } = bitmap;
  checkSize(width, height, source.longestSide);
  const isSrgb = reading === 'color' || reading === 'weightedColor';
  const change = reading === 'noise' ? stretchRed : reading === 'weightedColor' && hasAlpha ? weightByAlpha : undefined;
  if (!change) return { texture: await source.fromBitmap(bitmap, isSrgb), hasAlpha };
  const image = readBack(bitmap);
  const texels = reading === 'noise' ? await exactTexels(image, bytes) : image.data;
  change(texels);
  return { texture: source.fromTexels(new Uint8Array(texels.buffer), width, height, isSrgb), hasAlpha };
}
