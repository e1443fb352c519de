import { bool, float } from '../../language/scalars';
import { type ImagePlacement, placedPoint, wrappedPoint } from '../image-placement';
import type { Formula } from '../shading';

export const uvFormula: Formula<ImagePlacement> = {
  coordinates(placement, shading) {
    shading.spritePoint = wrappedPoint(placement, placedPoint(placement, shading), float(0.5));
    shading.isSpriteMoved = bool(true);
  },
};
