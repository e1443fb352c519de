import { doc } from '../../fields/editor-only';
import { fogFormula } from '../../../shaders/particle/features/fog';
import { toggle } from '../../fields/fields';
import { blendStateOf } from './base';
import { coloured, defineFeature, multiplies } from './feature';

export const fog = defineFeature({
  fields: {
    fog: toggle(true, { ...coloured, help: doc("Takes the scene's fog, if it has any.") }),
  },
  isOn: ({ fog }) => fog,
  formula: fogFormula,
  values: (settings) => ({
    isMatter: settings.blend !== 'additive' && !multiplies(settings),
    state: blendStateOf(settings),
  }),
});
