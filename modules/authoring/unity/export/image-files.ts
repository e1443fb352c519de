/** Images as files in which Unity finds the pixels that Kunai shows. */
import { builtinPixels } from '../../../assets/images/builtin-textures';
import { encodePng } from '../../../assets/images/encode-png';
import { upright } from '../../../assets/images/resample';
import { type ImageFile, uprightFile } from '../../../assets/images/upright-file';

const bottomRowFirst = 4;

/** Unity reads no WebP, and programs differ on a TGA's alpha. */
export const imageFileFor = (bytes: Uint8Array): Promise<ImageFile> => uprightFile(bytes, ['png', 'jpg', 'bmp', 'gif']);

export function builtinImageFile(name: string): ImageFile {
  const { width, height, texels } = builtinPixels(name);
  const bitmap = upright({ width, height, data: new Uint8Array(texels.buffer) }, bottomRowFirst);
  return { bytes: encodePng(bitmap, true), type: 'png', hasAlpha: true };
}
