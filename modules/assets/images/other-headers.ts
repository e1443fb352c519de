import { imageMeta } from 'image-meta';
import { lettersAt, viewOf } from '../bytes';
import { orientationIn } from './exif';
import { jpegSegment } from './formats/jpeg-segments';
import { isKtx2, ktx2Header } from './formats/ktx2-header';
import { isTga, tgaHeader } from './formats/tga';
import type { Header } from './bitmap';

function webpChunk(bytes: Uint8Array, name: string): Uint8Array | undefined {
  for (let at = 12, length; at + 8 <= bytes.length; at += 8 + length + (length % 2)) {
    length = viewOf(bytes).getUint32(at + 4, true);
    if (lettersAt(bytes, at) === name) return bytes.subarray(at + 8, at + 8 + length);
  }
}

/** The first chunk is `VP8X` (extended), `VP8L` (lossless) or `VP8 ` (lossy, with no alpha). */
function webpHasAlpha(bytes: Uint8Array): boolean {
  const flags = { VP8X: bytes[20], VP8L: bytes[24] }[lettersAt(bytes, 12)] ?? 0;
  return (flags & 0x10) > 0;
}

/** Of any image but a PNG. Throws for what is none. */
export function otherHeader(bytes: Uint8Array): Header {
  if (isKtx2(bytes)) return ktx2Header(bytes);
  if (isTga(bytes)) return tgaHeader(bytes);
  const { type = '', width, height } = imageMeta(bytes);
  const plain = { type, width, height, hasAlpha: true, orientation: 1 };
  if (type === 'jpg') return { ...plain, hasAlpha: false, orientation: orientationIn(jpegSegment(bytes, 'Exif')) };
  if (type !== 'webp') return plain;
  const hasAlpha = webpHasAlpha(bytes);
  if (webpChunk(bytes, 'ANIM')) return { ...plain, hasAlpha, type: 'animated webp' };
  return { ...plain, hasAlpha, orientation: orientationIn(webpChunk(bytes, 'EXIF')) };
}
