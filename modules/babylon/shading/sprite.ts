import { isMoved, type MaterialSettings } from '../../stack/material-fields';
import { channels } from '../../compiler/cropping/coverage';
import type { Image } from '../textures/image';
import { bindImage, type Feature } from './feature';

const axes = [0, 1];

function isFromBrightness({ alphaSource, blend }: MaterialSettings, { hasAlpha }: Image): boolean {
  if (alphaSource !== 'auto') return alphaSource === 'brightness';
  return !hasAlpha && blend !== 'multiply' && blend !== 'opaque';
}

/** The channels of a texel that must all be zero for it to leave the picture alone. */
export function shownChannels(settings: MaterialSettings, image: Image): number {
  if (isFromBrightness(settings, image)) return channels.color;
  return settings.blend === 'premultiplied' ? channels.color | channels.alpha : channels.alpha;
}

export const sprite: Feature = {
  chunks: ['particle/shading/tiles', 'particle/shading/sheet', 'particle/shading/sprite'],
  uniforms: ['tilingAndOffset'],
  samplers: ['sprite'],
  defines: (shading) => ({
    [shading.settings.blend === 'premultiplied' ? 'STORED_TEXELS' : 'WEIGHTED_TEXELS']: true,
    ALPHA_FROM_BRIGHTNESS: isFromBrightness(shading.settings, shading.images.sprite),
    TILED: axes.some((axis) => isMoved(shading.settings, axis)),
  }),
  bind(effect, shading) {
    const { tiling, offset, scroll } = shading.settings;
    // Whole repeats are dropped, or a 32-bit float would lose the texels after hours of scrolling.
    const [x, y] = axes.map((axis) => (offset[axis] + scroll[axis] * shading.seconds) % 1);
    effect.setFloat4('tilingAndOffset', ...tiling, x, y);
    const repeats = axes.map((axis) => shading.repeats[axis] || isMoved(shading.settings, axis));
    bindImage(effect, 'sprite', shading.images.sprite.texture, repeats);
  },
};
