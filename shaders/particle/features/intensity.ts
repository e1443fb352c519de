import { type Look, numberOf } from '../looks';
import { brightest } from '../record';
import type { Formula } from '../shading';

export const intensityFormula: Formula<{ gain: Look }> = {
  color({ gain }, shading) {
    shading.color = shading.color.mul(numberOf(gain, shading).max(0)).min(brightest);
  },
};
