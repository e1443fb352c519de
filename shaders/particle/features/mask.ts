import { cut, type DataLayer, readLayer } from '../image-placement';
import type { Formula } from '../shading';

export const maskFormula: Formula<DataLayer> = {
  texel({ image, placement, channel }, shading) {
    cut(shading, readLayer(image, placement, shading).dot(channel));
  },
};
