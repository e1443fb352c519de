/** Images as files in which Unity finds the pixels that Kunai shows. */
import { linearToSrgb, srgbToLinear } from '../../../fields/color-spaces';
import { decodeImage } from '../../../assets/images/decode-image';
import { builtinBitmap } from '../../../assets/images/builtin-bitmap';
import { encodePng } from '../../../assets/images/encode-png';
import { type ImageFile, uprightFile } from '../../../assets/images/upright-file';

/** Unity reads no WebP, and programs differ on a TGA's alpha. */
export const imageFileFor = (bytes: Uint8Array): Promise<ImageFile> => uprightFile(bytes, ['png', 'jpg', 'bmp', 'gif']);

export function builtinImageFile(name: string): ImageFile {
  return { bytes: encodePng(builtinBitmap(name), true), type: 'png', hasAlpha: true };
}

/** Gives an image the alpha that a material takes from its brightness. Unity's own way would darken its edges. */
export async function withBrightnessAsAlpha(bytes: Uint8Array, isPremultiplied: boolean): Promise<ImageFile> {
  const bitmap = await decodeImage(bytes);
  const { data } = bitmap;
  const lights = Float32Array.from({ length: 256 }, (_, level) => srgbToLinear(level / 255));
  for (let i = 0; i < data.length; i += 4) {
    // Rounded up, so that the colour over it stays within 1.
    const alpha = (data[i + 3] = Math.ceil(255 * lights[Math.max(data[i], data[i + 1], data[i + 2])]));
    for (let channel = i; !isPremultiplied && alpha > 0 && channel < i + 3; channel++)
      data[channel] = Math.round(255 * linearToSrgb((255 * lights[data[channel]]) / alpha));
  }
  return { bytes: encodePng(bitmap, true), type: 'png', hasAlpha: true };
}
