/** What stands behind and beneath an effect in the editor. */
import { fract, smoothstep } from '../../language/math';
import { float, type Float } from '../../language/scalars';
import { uniform } from '../../language/shader/inputs';
import type { Fragment } from '../../language/shader/stages';
import { type Vec2, vec3, type Vec3, vec4 } from '../../language/vectors';
import type { ScreenFormula } from '../screen';

/** One colour, or a checker of two that is fixed to the screen. */
function skyAt(pixel: Vec2): Vec3 {
  const cell = pixel.div(16).floor();
  return fract(cell.x.add(cell.y).mul(0.5)).greater(0.25).select(uniform('secondColor').xyz, uniform('firstColor').xyz);
}

export const sky: ScreenFormula = (_, { pixel }) => vec4(skyAt(pixel), 1);

/** Lines one pixel wide, which fade out before they crowd together. */
function grid(place: Vec2, spacing: number, pixel: Vec2): Float {
  const away = place.div(spacing).add(0.5).map(fract).sub(0.5).abs().mul(spacing).div(pixel);
  return float(1)
    .sub(away.x.min(away.y).min(1))
    .mul(smoothstep(0.35, 0.05, pixel.largest().div(spacing)));
}

/** `light` is 1 in the open. */
export function groundColor(place: Vec2, light: Vec3, fragment: Fragment): Vec3 {
  // The floor's brightness against the sky, the contrast of its lines, and how far it reaches.
  const [brightness, contrast, reach] = uniform('groundLook').parts;
  const behind = skyAt(fragment.pixel);
  const [alongX, alongY] = fragment.slopes(place);
  const pixel = alongX.abs().add(alongY.abs());
  const axes = place.abs().div(pixel).min(1).mul(-0.35).add(0.35);
  const lines = grid(place, 1, pixel).add(grid(place, 10, pixel).mul(1.3));
  return behind
    .mul(brightness.mul(lines.mul(contrast).add(1)))
    .lerp(vec3(0.2, 0.03, 0.03), axes.y)
    .lerp(vec3(0.02, 0.06, 0.24), axes.x)
    .mul(light)
    .lerp(behind, smoothstep(0, reach, place.length()));
}
