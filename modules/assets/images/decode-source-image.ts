import { lettersAt } from '../bytes';
import type { Bitmap } from './bitmap';
import { decodeImage } from './decode-image';
import { decodePsd } from './formats/psd';
import { decodeTiff } from './formats/tiff';

/** As `decodeImage`, and also reads the PSD and TIFF files of an artist's project, whose code no game should carry. */
export async function decodeSourceImage(bytes: Uint8Array): Promise<Bitmap> {
  const signature = lettersAt(bytes, 0);
  if (signature === '8BPS') return decodePsd(bytes);
  return signature === 'II*\0' || signature === 'MM\0*' ? decodeTiff(bytes) : decodeImage(bytes);
}
