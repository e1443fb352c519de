import type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { Image as AnyImage } from '../../runtime/prefab/texture-source';

export type Image = AnyImage<Texture>;
