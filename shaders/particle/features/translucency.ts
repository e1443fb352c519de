import { saturate } from '../../language/math';
import { float, type Float } from '../../language/scalars';
import { vec3, vec4 } from '../../language/vectors';
import type { Formula } from '../shading';

/** Multiplying the scene by the colour and then adding it, in one draw: the colour's mean stands for its three parts. */
export const translucencyFormula: Formula<{ translucency: Float }> = {
  output({ translucency }, shading) {
    const passed = shading.color.map(saturate).dot(vec3(1, 1, 1).div(3));
    shading.output = vec4(shading.output.xyz, shading.output.w.mul(float(1).sub(passed.mul(translucency))));
  },
};
