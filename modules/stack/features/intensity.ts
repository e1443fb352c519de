import { doc } from '../../fields/editor-only';
import { curve } from '../../fields/fields';
import { layerFormula } from '../layers';
import { coloured, defineFeature } from './feature';

/** A constant is part of the tint, and needs no formula. */
export const intensity = defineFeature({
  fields: {
    intensity: curve(1, {
      min: 0,
      max: 1000,
      ...coloured,
      help: doc("Multiplies the colour, over the particle's lifetime. Above 1 it reaches bloom."),
    }),
  },
  isOn: ({ intensity }) => typeof intensity !== 'number',
  formula: layerFormula('intensity'),
  values: (_, draw) => ({ gain: draw.number('intensity') }),
});
