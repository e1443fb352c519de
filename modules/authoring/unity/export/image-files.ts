/** Images as files in which Unity finds the pixels that Kunai shows. */
import { builtinPixels } from '../../../assets/images/builtin-textures';
import { decodeImage } from '../../../assets/images/decode-image';
import { encodePng } from '../../../assets/images/encode-png';
import { readHeader } from '../../../assets/images/header';
import { upright } from '../../../assets/images/resample';

export interface ImageFile {
  readonly bytes: Uint8Array;
  readonly extension: string;
  readonly hasAlpha: boolean;
}

const copiedKinds = ['png', 'jpg', 'bmp', 'gif'];
const bottomRowFirst = 4;

/** Unity reads no WebP, and programs differ on EXIF turns and on a TGA's alpha, so those become PNG. */
export async function imageFileFor(bytes: Uint8Array): Promise<ImageFile> {
  const { type, orientation, hasAlpha } = await readHeader(bytes);
  if (copiedKinds.includes(type) && orientation === 1) return { bytes, extension: type, hasAlpha };
  const image = await decodeImage(bytes);
  return { bytes: encodePng(image, image.hasAlpha), extension: 'png', hasAlpha: image.hasAlpha };
}

export function builtinImageFile(name: string): ImageFile {
  const { width, height, texels } = builtinPixels(name);
  const bitmap = upright({ width, height, data: new Uint8Array(texels.buffer) }, bottomRowFirst);
  return { bytes: encodePng(bitmap, true), extension: 'png', hasAlpha: true };
}
