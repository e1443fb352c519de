import { decode } from 'jpeg-js';
import type { Bitmap } from '../bitmap';
import { jpegSegment } from './jpeg-segments';

export function decodeJpeg(bytes: Uint8Array): Bitmap {
  // Left to itself, the decoder takes three channels for YCbCr even where Adobe's segment says that they are RGB.
  const colorTransform = jpegSegment(bytes, 'Adobe')?.[11] === 0 ? false : undefined;
  // The size has been checked, and the largest image takes more than the decoder allows by default.
  return decode(bytes, { useTArray: true, colorTransform, maxMemoryUsageInMB: 2048 });
}
