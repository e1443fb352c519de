import type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';

export interface Image {
  readonly texture: Texture;
  /** Whether the file has an alpha channel. */
  readonly hasAlpha: boolean;
}

export type { Reading } from '../../assets/images/reading';
