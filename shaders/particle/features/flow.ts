import type { Texture } from '../../language/shader/inputs';
import { type ImagePlacement, readLayer } from '../image-placement';
import { type Look, numberOf } from '../looks';
import type { Formula } from '../shading';

export const flowFormula: Formula<{ image: Texture; placement: ImagePlacement; strength: Look }> = {
  coordinates({ image, placement, strength }, shading) {
    shading.flow = readLayer(image, placement, shading).xy.mul(2).sub(1).mul(numberOf(strength, shading));
  },
};
