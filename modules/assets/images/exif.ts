import { lettersAt, viewOf } from '../bytes';

const orientationTag = 274;

/** 1 to 8. EXIF data that is absent or damaged gives 1, which is upright. */
export function orientationIn(exif: Uint8Array = new Uint8Array()): number {
  const view = viewOf(exif.subarray(lettersAt(exif, 0) === 'Exif' ? 6 : 0));
  try {
    const isLittle = view.getUint8(0) === 0x49;
    const table = view.getUint32(4, isLittle);
    for (let at = table + 2, left = view.getUint16(table, isLittle); left > 0; at += 12, left--) {
      const value = view.getUint16(at + 8, isLittle);
      if (view.getUint16(at, isLittle) === orientationTag && value >= 1 && value <= 8) return value;
    }
  } catch {
    // It ends too early.
  }
  return 1;
}
