import type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ReadBytes } from '../assets/read-bytes';
import { TextureLibrary as AnyTextureLibrary } from '../runtime/prefab/texture-library';
import { readCoverage } from './cropping/read-coverage';
import { paintBuiltin } from './textures/paint-builtin';
import { uploadImage } from './textures/upload-image';

export class TextureLibrary extends AnyTextureLibrary<Texture> {
  constructor(scene: Scene, readBytes: ReadBytes) {
    super(
      {
        builtin: (name) => paintBuiltin(name, scene),
        decode: (bytes, reading) => uploadImage(bytes, scene, reading),
        readCoverage,
      },
      readBytes,
    );
  }
}
