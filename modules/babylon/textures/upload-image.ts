import { Constants } from '@babylonjs/core/Engines/constants.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { checkSize, isOpaque } from '../../assets/images/bitmap';
import { decodeInPage } from '../../assets/images/decode-in-page';
import { stretchRed, weightByAlpha } from '../../assets/images/texels';
import type { Image, Reading } from './image';

function uploadAsItIs(bitmap: ImageBitmap, scene: Scene, isSrgb: boolean): Promise<Texture> {
  return new Promise((resolve, reject) => {
    const texture: Texture = new Texture(`data:kunai-${scene.getUniqueId()}`, scene, {
      buffer: bitmap,
      invertY: false,
      useSRGBBuffer: isSrgb,
      // Deferred, since a bitmap loads before the constructor returns.
      onLoad: () => queueMicrotask(() => resolve(texture)),
      onError: (message) => reject(new Error(message)),
    });
  });
}

function readBack(bitmap: ImageBitmap): ImageData {
  const { width, height } = bitmap;
  const canvas = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  canvas.drawImage(bitmap, 0, 0);
  bitmap.close();
  return canvas.getImageData(0, 0, width, height);
}

/** A canvas loses the colour under low alpha. That is weighted away in a sprite, but in a noise it counts. */
async function exactTexels(image: ImageData, bytes: Uint8Array): Promise<Uint8ClampedArray> {
  if (isOpaque(image)) return image.data;
  const { decodePixels } = await import('../../assets/images/decode-pixels');
  // Rejects for the kinds that only a browser decodes.
  return decodePixels(bytes, Infinity).then(
    ({ texels }) => new Uint8ClampedArray(texels.buffer),
    () => image.data,
  );
}

/** Rejects with the cause. */
export async function uploadImage(bytes: Uint8Array, scene: Scene, reading: Reading): Promise<Image> {
  const { bitmap, hasAlpha } = await decodeInPage(bytes, { premultiplyAlpha: 'none', imageOrientation: 'flipY' });
  const { width, height } = bitmap;
  checkSize(width, height, scene.getEngine().getCaps().maxTextureSize);
  const isSrgb = reading === 'color' || reading === 'weightedColor';
  const change = reading === 'noise' ? stretchRed : reading === 'weightedColor' && hasAlpha ? weightByAlpha : undefined;
  if (!change) return { texture: await uploadAsItIs(bitmap, scene, isSrgb), hasAlpha };
  const image = readBack(bitmap);
  const texels = reading === 'noise' ? await exactTexels(image, bytes) : image.data;
  change(texels);
  const format = [Texture.TRILINEAR_SAMPLINGMODE, Constants.TEXTURETYPE_UNSIGNED_BYTE, 0, isSrgb] as const;
  const data = new Uint8Array(texels.buffer);
  return { texture: RawTexture.CreateRGBATexture(data, width, height, scene, true, false, ...format), hasAlpha };
}
