import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { srgbToLinear } from '../../../modules/fields/color-spaces';
import type { Rgb } from '../../../modules/fields/values';
import type { ViewSettings } from '../../../modules/protocol/view-settings';

export interface Backdrop {
  /** Linear. They differ only in a checker. */
  readonly first: Color3;
  readonly second: Color3;
  /** The floor's brightness against the sky in each channel, and the contrast of its lines. */
  readonly floor: Rgb;
  readonly lines: number;
  /** How many times as far as usual the floor reaches. */
  readonly reach: number;
}

const linear = (color: Rgb): Color3 => Color3.FromArray(color.map(srgbToLinear));

export function plainBackdrop(color: Rgb): Backdrop {
  const [floor, lines] = Math.max(...color) < 0.3 ? [2.8, 0.9] : [0.8, -0.2];
  return { first: linear(color), second: linear(color), floor: [floor, floor, floor], lines, reach: 1 };
}

/** A ground of its own colour, which runs to a hazy horizon. */
export function landscape(sky: Rgb, ground: Rgb): Backdrop {
  const [red, green, blue] = ground.map((level, i) => srgbToLinear(level) / srgbToLinear(sky[i]));
  return { ...plainBackdrop(sky), floor: [red, green, blue], lines: -0.16, reach: 6 };
}

export const backdrops: Record<ViewSettings['background'], Backdrop> = {
  dark: plainBackdrop([0.062, 0.068, 0.084]),
  light: plainBackdrop([0.8, 0.82, 0.85]),
  checker: { ...plainBackdrop([0.52, 0.52, 0.54]), second: linear([0.38, 0.38, 0.4]) },
};
