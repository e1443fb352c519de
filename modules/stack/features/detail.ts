import { doc } from '../../fields/editor-only';
import { choice, curve, group, image } from '../../fields/fields';
import { flows, placementFields } from '../image-placement';
import { layerCode, layerFormula, repeats } from '../layers';
import { coloured, defineFeature } from './feature';

const fields = {
  texture: image({ none: doc('No detail'), help: doc('A colour image.') }),
  mode: choice(['multiply', 'add', 'emit'], {
    help: doc(
      "Multiply also multiplies the alpha. Add leaves it alone. Emit adds light that the particle's colour does not tint.",
    ),
  }),
  strength: curve(1, { min: 0, help: doc("How much of it shows, over the particle's lifetime.") }),
  ...placementFields,
};

export const detail = defineFeature({
  fields: { detail: group(fields, { ...coloured, help: doc('A second colour image, laid over the sprite.') }) },
  isOn: ({ detail }) => !!detail.texture,
  sampling: () => ({ reading: 'color', repeats }),
  formula: layerFormula('detail'),
  values: (settings, draw) => ({
    image: draw.image('detail.texture')!,
    placement: layerCode.code.placementOf(settings.detail, 'detail.texture', flows(settings, 'detail'), draw),
    strength: draw.number('detail.strength'),
    adds: settings.detail.mode === 'add',
    step: settings.detail.mode === 'emit' ? ('color' as const) : ('texel' as const),
  }),
});
