import { lazy } from '../../base/lazy';
import { doc } from '../../fields/editor-only';
import { Clock } from '../../../shaders/language/shader/values';
import { image, number, vector } from '../../fields/fields';
import { defineFeature } from './feature';

const distorting = { blend: ['distortion'] };
const rippling = { when: { ...distorting, distortionTexture: [''] } };

export const distortion = defineFeature({
  fields: {
    distortionStrength: number(0.05, {
      unit: doc('m'),
      min: -100,
      max: 100,
      when: distorting,
      help: doc('How far the picture moves at full alpha, measured at the particle.'),
    }),
    distortionTexture: image({
      none: doc('Ripples'),
      when: distorting,
      help: doc('A normal map: red bends along X and green along Y, and 128 is flat. With none, rising ripples.'),
    }),
    distortionScroll: vector([0, 0], {
      unit: doc('/s'),
      when: distorting,
      help: doc('Moves the normal map or the ripples.'),
    }),
    distortionScale: number(4, { min: 0.1, max: 1000, ...rippling, help: doc('Ripples across a particle.') }),
    distortionSpeed: number(2, { unit: doc('/s'), ...rippling, help: doc('How fast the ripples rise and change.') }),
  },
  isOn: ({ blend }) => blend === 'distortion',
  needs: () => ({ distorts: true }),
  sampling: ({ distortionScroll }) => ({ repeats: distortionScroll.map((speed) => speed !== 0 || undefined) }),
  formula: lazy(async () => (await import('../../../shaders/particle/features/distortion')).distortionFormula),
  values: (settings, { image }) => ({
    strength: settings.distortionStrength,
    scrolled: settings.distortionScroll.map((speed) => new Clock(0, speed)),
    normals: image('distortionTexture'),
    scale: settings.distortionScale,
    risen: new Clock(0, settings.distortionSpeed),
  }),
});
