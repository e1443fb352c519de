import { doc } from '../../fields/editor-only';
import { number } from '../../fields/fields';
import { layerFormula } from '../layers';
import { defineFeature, share } from './feature';

export const translucency = defineFeature({
  fields: {
    translucency: number(0, {
      ...share,
      when: { blend: ['alpha'] },
      help: doc('Lets the scene through where the particle is bright. At 1, flame adds light and soot still covers.'),
    }),
  },
  isOn: ({ translucency }) => translucency > 0,
  formula: layerFormula('translucency'),
  values: ({ translucency }) => ({ translucency }),
});
