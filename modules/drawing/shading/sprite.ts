import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { Feature } from './feature';

export const sprite: Feature = {
  chunks: ['particle/shading/sheet', 'particle/shading/sprite'],
  uniforms: [],
  samplers: ['sprite'],
  defines: () => ({ SPRITE: true }),
  bind(effect, { sprite, repeatsAlong }) {
    sprite.wrapU = repeatsAlong ? Texture.WRAP_ADDRESSMODE : Texture.CLAMP_ADDRESSMODE;
    effect.setTexture('sprite', sprite);
  },
};
