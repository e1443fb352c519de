import { Constants } from '@babylonjs/core/Engines/constants.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ReadBytes } from '../assets/read-bytes';
import { memoized } from '../base/memoized';
import type { TextureSource } from '../runtime/prefab/texture-source';
import { TextureLibrary as AnyTextureLibrary } from '../runtime/prefab/texture-library';
import { readCoverage } from './cropping/read-coverage';
import { isHeadless } from './headless';

function uploadBitmap(bitmap: ImageBitmap, scene: Scene, isSrgb: boolean): Promise<Texture> {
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

const textureSourceOf = memoized((scene: Scene): TextureSource<Texture> => {
  const format = [Texture.TRILINEAR_SAMPLINGMODE, Constants.TEXTURETYPE_UNSIGNED_BYTE, 0] as const;
  return {
    longestSide: scene.getEngine().getCaps().maxTextureSize,
    isHeadless: isHeadless(scene.getEngine()),
    fromTexels: (texels, width, height, isSrgb) =>
      RawTexture.CreateRGBATexture(texels, width, height, scene, true, false, ...format, isSrgb),
    fromBitmap: (bitmap, isSrgb) => uploadBitmap(bitmap, scene, isSrgb),
    readCoverage,
  };
});

export class TextureLibrary extends AnyTextureLibrary<Texture> {
  constructor(scene: Scene, readBytes: ReadBytes) {
    super(textureSourceOf(scene), readBytes);
  }
}
