import { doc } from '../../fields/editor-only';
import { group } from '../../fields/fields';
import { fields, isMoved } from '../dissolve-fields';
import { layerCode, layerFormula, repeats } from '../layers';
import { defineFeature } from './feature';

export const dissolve = defineFeature({
  fields: { dissolve: group(fields, { help: doc('Eats each particle away over its life, with a burning edge.') }) },
  isOn: ({ dissolve }) => dissolve.amount !== 0,
  // The seed gives each particle its own pattern.
  isSeeded: ({ dissolve }) => dissolve.source === 'noise' && !dissolve.noiseTexture,
  sampling: (settings) => ({ reading: 'noise', repeats: isMoved(settings) ? repeats : undefined }),
  formula: layerFormula('dissolve'),
  values: (settings, draw) => layerCode.code.dissolveValues(settings, draw),
});
