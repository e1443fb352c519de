import { doc } from '../../fields/editor-only';
import { choice } from '../../fields/fields';
import { layerFormula } from '../layers';
import { defineFeature } from './feature';

export const cull = defineFeature({
  fields: {
    cull: choice(['none', 'back', 'front'], {
      help: doc('The faces to leave out. With none, a transparent mesh draws its far faces first.'),
    }),
  },
  isOn: ({ cull }) => cull !== 'none',
  formula: layerFormula('cull'),
  values: ({ cull }) => ({ side: cull === 'front' ? 1 : -1 }),
});
