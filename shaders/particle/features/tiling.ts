import { bool } from '../../language/scalars';
import type { Vec2 } from '../../language/vectors';
import type { Formula } from '../shading';

export const tilingFormula: Formula<{ tiling: Vec2; offset: Vec2 }> = {
  coordinates({ tiling, offset }, shading) {
    shading.spritePoint = shading.spritePoint.mul(tiling).add(offset);
    shading.isSpriteMoved = bool(true);
  },
};
