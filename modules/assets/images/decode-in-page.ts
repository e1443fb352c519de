import { assetLimits } from '../asset-limits';
import type { Header } from './bitmap';
import { orDamaged, readHeader } from './header';

/**
 * The browser's decoder needs no download and stalls no frame, so it is used wherever it gives what `decodeImage` does.
 * Browsers differ on which turns they undo, and JPEG decoders differ by a few levels. That cannot be told in a JPEG so
 * large that a shape would thin it.
 */
function suitsBrowser({ type, width, height, orientation }: Header): boolean {
  const isSmallJpeg = type === 'jpg' && Math.max(width, height) <= assetLimits.pixelsSide;
  return orientation === 1 && type !== 'tga' && type !== 'ktx2' && !isSmallJpeg;
}

/** The pixels of `decodeImage`, ready to be drawn. Rejects with the cause. */
export async function decodeInPage(
  bytes: Uint8Array,
  options: ImageBitmapOptions,
): Promise<{ bitmap: ImageBitmap; hasAlpha: boolean }> {
  const header = await readHeader(bytes);
  const create = (source: ImageBitmapSource): Promise<ImageBitmap> =>
    orDamaged(() => createImageBitmap(source, { colorSpaceConversion: 'none', ...options }));
  if (suitsBrowser(header)) {
    return { bitmap: await create(new Blob([bytes as Uint8Array<ArrayBuffer>])), hasAlpha: header.hasAlpha };
  }
  const { data, width, hasAlpha } = await (await import('./decode-image')).decodeImage(bytes);
  return { bitmap: await create(new ImageData(new Uint8ClampedArray(data), width)), hasAlpha };
}
