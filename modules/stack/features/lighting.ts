import { lazy } from '../../base/lazy';
import { doc } from '../../fields/editor-only';
import { number, toggle } from '../../fields/fields';
import { coloured, defineFeature, share } from './feature';

export const lighting = defineFeature({
  fields: {
    lit: toggle(false, { ...coloured, help: doc("Multiplies the colour by the light of the scene's lights.") }),
    lightWrap: number(0.6, {
      ...share,
      when: { ...coloured.when, lit: [true] },
      help: doc('How far light reaches round to the far side: 0 for something solid, 1 for thin smoke.'),
    }),
  },
  isOn: ({ lit }) => lit,
  needs: () => ({ lights: true }),
  formula: lazy(async () => (await import('../../../shaders/particle/features/lighting')).lightingFormula),
  values: ({ lightWrap }) => ({ wrap: lightWrap }),
});
