import { imageMeta } from 'image-meta';

export interface Header {
  readonly type: string;
  readonly width: number;
  readonly height: number;
}

const tgaKinds = [1, 2, 3, 9, 10, 11];

/** Throws for what is no image. TGA has no signature, and is known by its second and third bytes. */
export function readHeader(bytes: Uint8Array): Header {
  if (bytes.length < 18 || bytes[1] > 1 || !tgaKinds.includes(bytes[2])) return imageMeta(bytes) as Header;
  return { type: 'tga', width: bytes[12] | (bytes[13] << 8), height: bytes[14] | (bytes[15] << 8) };
}

async function tgaPixels(bytes: Uint8Array): Promise<ImageData> {
  const { decodeTga } = await import('@lunapaint/tga-codec');
  const { data, width, height } = (await decodeTga(bytes, { detectAmbiguousAlphaChannel: true })).image;
  return new ImageData(new Uint8ClampedArray(data), width, height);
}

/** As `createImageBitmap`, which reads no TGA. */
export async function decodeBitmap(bytes: Uint8Array<ArrayBuffer>, options: ImageBitmapOptions): Promise<ImageBitmap> {
  return createImageBitmap(readHeader(bytes).type === 'tga' ? await tgaPixels(bytes) : new Blob([bytes]), options);
}
