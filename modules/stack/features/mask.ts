import { doc } from '../../fields/editor-only';
import { choice, group, image } from '../../fields/fields';
import { channels, flows, placementFields } from '../image-placement';
import { layerCode, layerFormula, repeats } from '../layers';
import { defineFeature } from './feature';

const fields = {
  texture: image({ none: doc('No mask'), help: doc('White shows and black hides.') }),
  channel: choice(channels, { help: doc('The one that multiplies the alpha.') }),
  ...placementFields,
};

export const mask = defineFeature({
  fields: {
    mask: group(fields, { help: doc('Multiplies the alpha by an image, which moves apart from the sprite.') }),
  },
  isOn: ({ mask }) => !!mask.texture,
  sampling: () => ({ repeats }),
  formula: layerFormula('mask'),
  values: (settings, draw) => ({
    image: draw.image('mask.texture')!,
    placement: layerCode.code.placementOf(settings.mask, 'mask.texture', flows(settings, 'mask'), draw),
    channel: layerCode.code.channelOf(settings.mask.channel),
  }),
});
