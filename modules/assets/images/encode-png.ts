import { encode } from 'fast-png';
import type { Bitmap } from './bitmap';

/** A material tells by the alpha channel whether to take alpha from brightness, so it is written only on request. */
export function encodePng({ width, height, data }: Bitmap, hasAlpha: boolean): Uint8Array {
  if (hasAlpha) return encode({ width, height, data, channels: 4 });
  const colors = new Uint8Array(3 * width * height).map((_, i) => data[i + Math.floor(i / 3)]);
  return encode({ width, height, data: colors, channels: 3 });
}
