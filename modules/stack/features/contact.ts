import { doc } from '../../fields/editor-only';
import { curve, gradient, group } from '../../fields/fields';
import { layerFormula } from '../layers';
import { defineFeature, hdr, layerable, multiplying } from './feature';

const fields = {
  width: curve(0, { unit: doc('m'), min: 0, help: doc('How far from the solid scene it reaches. 0 is off.') }),
  color: gradient([1, 1, 1, 1], { ...hdr, help: doc("Is added where they touch, over the particle's lifetime.") }),
};

export const contact = defineFeature({
  fields: {
    contact: group(fields, {
      when: { blend: [...layerable, ...multiplying] },
      help: doc('A glow where the particle meets something solid.'),
    }),
  },
  isOn: ({ contact }) => contact.width !== 0,
  needs: () => ({ depth: true }),
  formula: layerFormula('contact'),
  values: (_, draw) => ({ width: draw.number('contact.width'), color: draw.light('contact.color') }),
});
