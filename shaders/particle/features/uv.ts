import { bool } from '../../language/scalars';
import { type ImagePlacement, placedPoint, wrappedPoint } from '../image-placement';
import type { Formula } from '../shading';

export const uvFormula: Formula<ImagePlacement> = {
  coordinates(placement, shading) {
    shading.spritePoint = wrappedPoint(placement, placedPoint(placement, shading));
    shading.isSpriteMoved = bool(true);
  },
};
