import UTIF from 'utif2';
import { type Bitmap, checkSize } from '../bitmap';
import { orientationIn } from '../exif';
import { upright } from '../resample';

export function decodeTiff(bytes: Uint8Array): Bitmap {
  const { buffer } = new Uint8Array(bytes);
  const [page] = UTIF.decode(buffer);
  checkSize(Number(page.t256), Number(page.t257));
  UTIF.decodeImage(buffer, page);
  // EXIF data is laid out as a TIFF file is.
  return upright({ width: page.width, height: page.height, data: UTIF.toRGBA8(page) }, orientationIn(bytes));
}
