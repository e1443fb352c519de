import { limits } from '../../base/limits';

export interface Bitmap {
  readonly width: number;
  readonly height: number;
  /** RGBA with straight alpha, from the top row. */
  readonly data: Uint8Array | Uint8ClampedArray;
}

export interface DecodedImage extends Bitmap {
  /** Whether the file has an alpha channel, even a solid one. */
  readonly hasAlpha: boolean;
}

export interface Header {
  /** By the file's content, whatever its name says: `png`, `jpg`, `webp`, `tga` and so on. */
  readonly type: string;
  /** As stored, before it is turned upright. */
  readonly width: number;
  readonly height: number;
  readonly hasAlpha: boolean;
  /** As in EXIF, where 1 is upright. */
  readonly orientation: number;
}

export function checkSize(width: number, height: number, limit: number = limits.imageSide): void {
  if (!(Math.min(width, height) >= 1)) throw new Error('it has no pixels');
  if (Math.max(width, height) > limit) {
    throw new Error(`it is ${width}×${height} pixels, and the limit is ${limit} a side`);
  }
}

export const isOpaque = ({ data }: Bitmap): boolean => data.every((value, i) => i % 4 < 3 || value === 255);

/** A texel to a word, with red lowest. */
export const texelsOf = ({ data }: Bitmap): Uint32Array =>
  new Uint32Array(data.buffer, data.byteOffset, data.length / 4);
