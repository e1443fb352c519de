import { exp2, power, saturate } from '../../language/math';
import { type Bool, float, type Float } from '../../language/scalars';
import { broadcast, type Vec3, vec4 } from '../../language/vectors';
import { fogColor, fogShape } from '../scene';
import type { Formula } from '../shading';
import { type BlendState, neutralOf } from './base';

/** By the formulas of the engine's own materials. Added light and darkening fade away in fog, where matter takes its colour. */
export const fogFormula: Formula<{ isMatter: Bool; state: BlendState }> = {
  encoded({ isMatter, state }, shading) {
    const { pass, viewPoint, body } = shading;
    if (!pass.hasFog) return;
    const hazeOf = (color: Vec3): Vec3 => isMatter.select(color.mul(body), broadcast(neutralOf(state)));
    if (pass.fogShare) return void (shading.haze = vec4(hazeOf(fogColor.xyz), pass.fogShare(viewPoint)));
    const inTarget = (value: Float): Float => (pass.isGamma ? value : power(value, 2.2));
    const [mode, start, end, density] = fogShape.parts;
    const span = viewPoint.length();
    const thickness = span.mul(density);
    const exponential = exp2(thickness.mul(mode.equals(2).select(thickness, float(1))).mul(-Math.LOG2E));
    const clear = saturate(mode.equals(3).select(end.sub(span).div(end.sub(start)), exponential));
    shading.color = hazeOf(fogColor.xyz.map(inTarget)).lerp(shading.color, inTarget(clear));
  },
};
