import { isTga } from './header';

async function tgaPixels(bytes: Uint8Array): Promise<ImageData> {
  const { decodeTga } = await import('@lunapaint/tga-codec');
  const { data, width, height } = (await decodeTga(bytes, { detectAmbiguousAlphaChannel: true })).image;
  return new ImageData(new Uint8ClampedArray(data), width, height);
}

/** As `createImageBitmap`, which reads no TGA. */
export async function decodeBitmap(bytes: Uint8Array<ArrayBuffer>, options: ImageBitmapOptions): Promise<ImageBitmap> {
  return createImageBitmap(isTga(bytes) ? await tgaPixels(bytes) : new Blob([bytes]), options);
}
