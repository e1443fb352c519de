import { flows, hasUv, movedAxes, placementFields } from '../image-placement';
import { layerCode, layerFormula } from '../layers';
import { defineFeature } from './feature';

/** Places the sprite, where `tiling` alone is not enough. */
export const uv = defineFeature({
  fields: placementFields,
  isOn: (settings) => hasUv(settings) || flows(settings, 'texture'),
  needs(settings) {
    const { wrap } = settings;
    const [repeatsX, repeatsY] = movedAxes(settings).map((isMoved) => (wrap === 'auto' ? isMoved : wrap === 'repeat'));
    return { movesSprite: true, repeatsX, repeatsY };
  },
  formula: layerFormula('uv'),
  values: (settings, draw) => layerCode.code.placementOf(settings, 'texture', flows(settings, 'texture'), draw),
});
