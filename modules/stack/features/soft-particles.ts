import { doc } from '../../fields/editor-only';
import { softParticlesFormula } from '../../../shaders/particle/features/soft-particles';
import { number } from '../../fields/fields';
import { defineFeature, layerable, multiplying } from './feature';

export const softParticles = defineFeature({
  fields: {
    softDistance: number(0, {
      unit: doc('m'),
      min: 0,
      when: { blend: [...layerable, ...multiplying, 'distortion'] },
      help: doc('Fades a particle out as it comes this near to a solid surface behind it. 0 is off.'),
    }),
  },
  isOn: ({ softDistance }) => softDistance > 0,
  needs: () => ({ depth: true }),
  formula: softParticlesFormula,
  values: ({ softDistance }) => ({ distance: softDistance }),
});
