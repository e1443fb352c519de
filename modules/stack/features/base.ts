import { doc } from '../../fields/editor-only';
import { baseFormula, type BlendState } from '../../../shaders/particle/features/base';
import { choice, color, image, number, type Values } from '../../fields/fields';
import { blends, defineFeature, hdr, linear, multiplies, share } from './feature';
import { intensity } from './intensity';

const fields = {
  texture: image({
    help: doc('A PNG, JPEG, WebP, TGA or KTX2 image. With none, a soft dot; `builtin:white` is a plain square.'),
  }),
  blend: choice(blends, {
    help: doc(
      'Alpha covers what lies behind, additive adds light, and premultiplied does both. Multiply darkens, double multiply lightens too, opaque is solid, and distortion bends the picture.',
    ),
  }),
  alphaSource: choice(['auto', 'texture', 'brightness'], {
    help: doc(
      'Auto takes alpha from brightness when the image has no alpha channel, unless the blend is multiply or opaque.',
    ),
  }),
  alphaCutoff: number(0.5, { ...share, when: { blend: ['opaque'] }, help: doc('Less alpha than this is cut out.') }),
  tint: color([1, 1, 1, 1], { ...hdr, help: doc('Multiplies the colour and the alpha. The colour may exceed 1.') }),
  ...intensity.fields,
};

export function isAlphaFromBrightness({ alphaSource, blend }: Values<typeof fields>, hasAlpha: boolean): boolean {
  if (alphaSource !== 'auto') return alphaSource === 'brightness';
  return !hasAlpha && !multiplies({ blend }) && blend !== 'opaque';
}

export function blendStateOf({ blend }: Pick<Values<typeof fields>, 'blend'>): BlendState {
  return blend === 'multiply' || blend === 'doubleMultiply' || blend === 'opaque' ? blend : 'premultiplied';
}

export const base = defineFeature({
  fields,
  // A premultiplied image is weighted already, and one whose alpha is ignored must not be.
  sampling: ({ blend, alphaSource }) => ({
    reading: blend === 'premultiplied' || alphaSource === 'brightness' ? 'color' : 'weightedColor',
  }),
  formula: baseFormula,
  values: (settings, { sprite, image }) => ({
    sprite: image('texture')!,
    state: blendStateOf(settings),
    isAdditive: settings.blend === 'additive',
    isPremultiplied: settings.blend === 'premultiplied',
    isAlphaFromBrightness: isAlphaFromBrightness(settings, sprite.hasAlpha),
    tint: linear(settings.tint, typeof settings.intensity === 'number' ? settings.intensity : 1),
    alphaCutoff: settings.alphaCutoff,
  }),
});
