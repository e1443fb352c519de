import { doc } from '../../fields/editor-only';
import { choice, curve, gradient, group, toggle } from '../../fields/fields';
import { gradientMode } from '../../fields/values';
import { layerCode, layerFormula } from '../layers';
import { coloured, defineFeature, hdr } from './feature';

const fields = {
  color: gradient([1, 1, 1, 1], {
    ...hdr,
    onHost: true,
    help: doc('Runs from dark texels to bright ones, and its alpha multiplies theirs. Plain white is off.'),
  }),
  source: choice(['luminance', 'red', 'alpha'], { help: doc('What picks the place along the gradient.') }),
  from: curve(0, { help: doc("The level at which the gradient starts, over the particle's lifetime.") }),
  to: curve(1, { help: doc('The level at which it ends. Raise both, and a flame cools from its edges in.') }),
  multiplies: toggle(false, { help: doc("Tints the sprite's colours, and does not replace them.") }),
};

export const ramp = defineFeature({
  fields: {
    ramp: group(fields, { ...coloured, help: doc("Replaces the sprite's colours by those of a gradient.") }),
  },
  isOn: ({ ramp }) => `${ramp.color}` !== '1,1,1,1',
  isSeeded: ({ ramp }) => !['color', 'gradient', 'expression'].includes(gradientMode(ramp.color)),
  formula: layerFormula('ramp'),
  values: ({ ramp }, draw) => layerCode.code.rampValues(ramp, draw),
});
