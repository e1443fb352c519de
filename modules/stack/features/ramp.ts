import { doc } from '../../fields/editor-only';
import { choice, gradient, group } from '../../fields/fields';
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
};

export const ramp = defineFeature({
  fields: {
    ramp: group(fields, { ...coloured, help: doc("Replaces the sprite's colours by those of a gradient.") }),
  },
  isOn: ({ ramp }) => `${ramp.color}` !== '1,1,1,1',
  isSeeded: ({ ramp }) => !['color', 'gradient', 'expression'].includes(gradientMode(ramp.color)),
  formula: layerFormula('ramp'),
  values({ ramp: { color, source } }, draw) {
    const [gradient, other] = layerCode.code.rampTables(color);
    return {
      gradient,
      other,
      seed: draw.number('seed'),
      readsRed: source === 'red',
      readsAlpha: source === 'alpha',
      readsSeed: 'randomColor' in color,
    };
  },
});
