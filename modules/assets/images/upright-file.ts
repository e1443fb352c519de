import { readHeader } from './header';

export interface ImageFile {
  readonly bytes: Uint8Array;
  readonly type: string;
  readonly hasAlpha: boolean;
}

/**
 * For a program that has its own decoder, and reads `types`. Programs differ on which EXIF turns they undo, so a turned
 * image becomes an upright PNG, as does one of another type. Rejects with the cause.
 */
export async function uprightFile(bytes: Uint8Array, types: readonly string[]): Promise<ImageFile> {
  const { type, orientation, hasAlpha } = await readHeader(bytes);
  if (types.includes(type) && orientation === 1) return { bytes, type, hasAlpha };
  const image = await (await import('./decode-image')).decodeImage(bytes);
  const { encodePng } = await import('./encode-png');
  return { bytes: encodePng(image, image.hasAlpha), type: 'png', hasAlpha: image.hasAlpha };
}
