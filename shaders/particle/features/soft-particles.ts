import { saturate } from '../../language/math';
import { bool, type Float } from '../../language/scalars';
import type { Formula } from '../shading';

export const softParticlesFormula: Formula<{ distance: Float }> = {
  color({ distance }, shading) {
    shading.fade = shading.fade.mul(saturate(shading.gapAt(shading.screenPoint).div(distance)));
    shading.isSoft = bool(true);
  },
};
