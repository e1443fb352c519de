import { doc } from '../../fields/editor-only';
import { curve, flags, group, image } from '../../fields/fields';
import { placementFields } from '../image-placement';
import { layerCode, layerFormula, repeats } from '../layers';
import { defineFeature } from './feature';

const layers = ['texture', 'detail', 'mask', 'dissolve'] as const;

const fields = {
  texture: image({ none: doc('No flow'), help: doc('Red moves along U and green along V. Half of each is still.') }),
  strength: curve(0.1, { help: doc("How far full red or green moves a layer, over the particle's lifetime.") }),
  layers: {
    ...flags(layers, {
      label: doc('Moves'),
      help: doc('The layers that it moves.'),
    }),
    default: ['texture'] as readonly (typeof layers)[number][],
  },
  ...placementFields,
};

export const flow = defineFeature({
  fields: { flow: group(fields, { help: doc('Ripples the other layers: uv += (2 × rg − 1) × strength.') }) },
  isOn: ({ flow }) => !!flow.texture,
  sampling: () => ({ repeats }),
  formula: layerFormula('flow'),
  values: ({ flow }, draw) => ({
    image: draw.image('flow.texture')!,
    placement: layerCode.code.placementOf(flow, 'flow.texture', false, draw),
    strength: draw.number('flow.strength'),
  }),
});
