import type { Float } from '../../language/scalars';
import { facingAlong } from '../facing';
import type { Formula } from '../shading';

/** `side` is 1 to leave out what faces the camera, and −1 for what faces away. Strips have no front, and always show. */
export const cullFormula: Formula<{ side: Float }> = {
  cull({ side }, shading) {
    const { front } = shading.corner;
    if (front) shading.isCulled = facingAlong(shading.interpolate(front), shading).mul(side).greater(0);
  },
};
