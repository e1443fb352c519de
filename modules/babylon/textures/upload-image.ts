import { Constants } from '@babylonjs/core/Engines/constants.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { limits } from '../../base/limits';
import { hasAlphaChannel } from '../../assets/images/alpha-channel';
import { decodeBitmap } from '../../assets/images/decode-bitmap';
import { readHeader } from '../../assets/images/header';
import type { Image, Reading } from './image';
import { stretchRed, weightByAlpha } from '../../assets/images/texels';

async function orDamaged<Value>(read: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await read();
  } catch (cause) {
    throw new Error('it is damaged, or is not a PNG, JPEG, WebP or TGA image', { cause });
  }
}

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

function uploadChanged(
  bitmap: ImageBitmap,
  scene: Scene,
  isSrgb: boolean,
  change: (texels: Uint8ClampedArray) => void,
): Texture {
  const { width, height } = bitmap;
  const canvas = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  canvas.drawImage(bitmap, 0, 0);
  bitmap.close();
  const { data } = canvas.getImageData(0, 0, width, height);
  change(data);
  const format = [Texture.TRILINEAR_SAMPLINGMODE, Constants.TEXTURETYPE_UNSIGNED_BYTE, 0, isSrgb] as const;
  return RawTexture.CreateRGBATexture(new Uint8Array(data.buffer), width, height, scene, true, false, ...format);
}

/** Rejects with the cause. A huge image is refused by its header, before it is decoded. */
export async function decodeImage(bytes: Uint8Array<ArrayBuffer>, scene: Scene, reading: Reading): Promise<Image> {
  const { type, width, height } = await orDamaged(() => readHeader(bytes));
  const limit = Math.min(limits.imageSide, scene.getEngine().getCaps().maxTextureSize);
  if (Math.max(width, height) > limit)
    throw new Error(`it is ${width}×${height} pixels, and the limit is ${limit} a side`);

  const bitmap = await orDamaged(() =>
    decodeBitmap(bytes, { premultiplyAlpha: 'none', colorSpaceConversion: 'none', imageOrientation: 'flipY' }),
  );
  const hasAlpha = hasAlphaChannel(bytes, type);
  const isSrgb = reading === 'color' || reading === 'weightedColor';
  const change = reading === 'noise' ? stretchRed : reading === 'weightedColor' && hasAlpha ? weightByAlpha : undefined;
  const texture = change ? uploadChanged(bitmap, scene, isSrgb, change) : await uploadAsItIs(bitmap, scene, isSrgb);
  return { texture, hasAlpha };
}
