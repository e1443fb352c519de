import { assetLimits } from '../asset-limits';
import type { Pixels } from '../assets';
import { decodeImage } from './decode-image';
import { pixelsOf } from './resample';

/** An image as a simulation or a GPU takes it. Rejects with the cause. */
export async function decodePixels(bytes: Uint8Array, longestSide: number = assetLimits.pixelsSide): Promise<Pixels> {
  return pixelsOf(await decodeImage(bytes), longestSide);
}
