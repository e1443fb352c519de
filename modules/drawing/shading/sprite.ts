import { bindImage, type Feature, type Shading } from './feature';

const axes = [0, 1];

function isFromBrightness({ settings: { alphaSource, blend }, images }: Shading): boolean {
  if (alphaSource !== 'auto') return alphaSource === 'brightness';
  return !images.sprite.hasAlpha && blend !== 'multiply' && blend !== 'opaque';
}

function isMoved({ settings: { tiling, offset, scroll } }: Shading, axis: number): boolean {
  return tiling[axis] !== 1 || offset[axis] !== 0 || scroll[axis] !== 0;
}

export const sprite: Feature = {
  chunks: ['particle/shading/sheet', 'particle/shading/sprite'],
  uniforms: ['tilingAndOffset'],
  samplers: ['sprite'],
  defines: (shading) => ({
    [shading.settings.blend === 'premultiplied' ? 'STORED_TEXELS' : 'WEIGHTED_TEXELS']: true,
    ALPHA_FROM_BRIGHTNESS: isFromBrightness(shading),
    TILED: axes.some((axis) => isMoved(shading, axis)),
  }),
  bind(effect, shading) {
    const { tiling, offset, scroll } = shading.settings;
    // Whole repeats are dropped, or a 32-bit float would lose the texels after hours of scrolling.
    const [x, y] = axes.map((axis) => (offset[axis] + scroll[axis] * shading.seconds) % 1);
    effect.setFloat4('tilingAndOffset', ...tiling, x, y);
    const repeats = axes.map((axis) => shading.repeats[axis] || isMoved(shading, axis));
    bindImage(effect, 'sprite', shading.images.sprite.texture, repeats);
  },
};
