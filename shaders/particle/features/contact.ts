import { saturate } from '../../language/math';
import { float } from '../../language/scalars';
import type { Vec3 } from '../../language/vectors';
import { lightOf, type Look, numberOf } from '../looks';
import type { Formula } from '../shading';

export const contactFormula: Formula<{ width: Look; color: Look<Vec3> }> = {
  color({ width, color }, shading) {
    const gap = shading.gapAt(shading.screenPoint).max(1e-9);
    const glow = float(1).sub(saturate(gap.div(numberOf(width, shading).max(1e-9))));
    shading.color = shading.color.add(lightOf(color, shading).mul(glow.mul(shading.body)));
  },
};
