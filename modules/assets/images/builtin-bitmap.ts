import type { Bitmap } from './bitmap';
import { builtinPixels } from './builtin-textures';
import { upright } from './resample';

const bottomRowFirst = 4;

/** Throws for a name that is none. */
export function builtinBitmap(name: string): Bitmap {
  const { width, height, texels } = builtinPixels(name);
  return upright({ width, height, data: new Uint8Array(texels.buffer) }, bottomRowFirst);
}
