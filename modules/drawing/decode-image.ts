import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { imageMeta } from 'image-meta';
import { limits } from '../limits';

const notAnImage = 'it is damaged, or is not a PNG, JPEG or WebP image';

/** Reads only the header, so that a huge image is refused before it is decoded. */
function checkSize(bytes: Uint8Array, scene: Scene): void {
  let size: { width: number; height: number };
  try {
    size = imageMeta(bytes);
  } catch (cause) {
    throw new Error(notAnImage, { cause });
  }
  const limit = Math.min(limits.imageSide, scene.getEngine().getCaps().maxTextureSize);
  if (Math.max(size.width, size.height) > limit) {
    throw new Error(`it is ${size.width}×${size.height} pixels, and the limit is ${limit} a side`);
  }
}

/** The texture is sRGB, so sampling it gives linear values. Rejects with the cause. */
export async function decodeImage(bytes: Uint8Array<ArrayBuffer>, scene: Scene): Promise<Texture> {
  checkSize(bytes, scene);
  const options: ImageBitmapOptions = {
    premultiplyAlpha: 'none',
    colorSpaceConversion: 'none',
    imageOrientation: 'flipY',
  };
  const bitmap = await createImageBitmap(new Blob([bytes]), options).catch((cause: unknown) => {
    throw new Error(notAnImage, { cause });
  });
  return new Promise((resolve, reject) => {
    const texture: Texture = new Texture(`data:kunai-${scene.getUniqueId()}`, scene, {
      buffer: bitmap,
      invertY: false,
      useSRGBBuffer: true,
      // Deferred, since a bitmap loads before the constructor returns.
      onLoad: () => queueMicrotask(() => resolve(texture)),
      onError: (message) => reject(new Error(message)),
    });
  });
}
