import { power } from './math';
import type { Float } from './scalars';

export function srgbToLinear(level: Float): Float {
  return level.less(0.04045).select(level.div(12.92), power(level.add(0.055).div(1.055), 2.4));
}

export function linearToSrgb(light: Float): Float {
  return light.less(0.0031308).select(
    light.mul(12.92),
    power(light, 1 / 2.4)
      .mul(1.055)
      .sub(0.055),
  );
}
