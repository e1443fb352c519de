import { assetLimits } from '../asset-limits';
import type { Pixels } from '../assets';
import { builtinBitmap } from './builtin-bitmap';
import { decodeImage } from './decode-image';
import { pixelsOf } from './resample';

/** A file, or a built-in texture by its name, as a simulation or a GPU takes it. Rejects with the cause. */
export async function decodePixels(
  source: Uint8Array | string,
  longestSide: number = assetLimits.pixelsSide,
): Promise<Pixels> {
  return pixelsOf(typeof source === 'string' ? builtinBitmap(source) : await decodeImage(source), longestSide);
}
