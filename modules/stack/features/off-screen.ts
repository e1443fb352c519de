import { doc, editorOnly } from '../../fields/editor-only';
import { number } from '../../fields/fields';
import { defineFeature, layerable } from './feature';

/** It only picks the target, and so has no formula. */
export const offScreen = defineFeature({
  fields: {
    resolutionScale: number(1, {
      min: 1e-6,
      max: 1,
      presets: editorOnly({ Full: 1, '1/2': 1 / 2, '1/4': 1 / 4, '1/8': 1 / 8 }),
      when: { blend: layerable },
      help: doc('Below 1, draws into a smaller picture first. Large, soft particles look the same and cost far less.'),
    }),
  },
  isOn: ({ resolutionScale }) => resolutionScale < 1,
  needs: ({ resolutionScale }) => ({ resolutionScale }),
});
