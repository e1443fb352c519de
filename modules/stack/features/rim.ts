import { doc } from '../../fields/editor-only';
import { curve, gradient, group, toggle } from '../../fields/fields';
import { layerFormula } from '../layers';
import { defineFeature, hdr, share } from './feature';

const fields = {
  color: gradient([0, 0, 0, 1], { ...hdr, help: doc("Is added at the rim, over the particle's lifetime.") }),
  power: curve(2, { min: 0, max: 64, help: doc('The higher, the thinner the rim.') }),
  alpha: curve(0, { ...share, help: doc('At 1, only the rim shows and the middle is clear.') }),
  invert: toggle(false, { help: doc('Swaps the rim and the middle, so that a mesh fades toward its outline.') }),
};

export const rim = defineFeature({
  fields: { rim: group(fields, { help: doc('Lights or fades a surface where it turns away from the camera.') }) },
  isOn: ({ rim }) => rim.alpha !== 0 || !`${rim.color}`.startsWith('0,0,0,'),
  formula: layerFormula('rim'),
  values: ({ rim }, draw) => ({
    power: draw.number('rim.power'),
    color: draw.light('rim.color'),
    alpha: draw.number('rim.alpha'),
    inverts: rim.invert,
    isCard: draw.isCard,
  }),
});
