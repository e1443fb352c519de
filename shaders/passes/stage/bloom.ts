import { saturate } from '../../language/math';
import { Texture, uniform } from '../../language/shader/inputs';
import { vec2, type Vec3, vec4 } from '../../language/vectors';
import type { PictureFormula } from '../screen';

const corners = [vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(1, 1)];

function blurOf(change: (tap: Vec3) => Vec3): PictureFormula {
  return (picture, point, { sample }) => {
    const taps = corners.map((corner) => change(sample(picture, point.add(corner.mul(uniform('reach').xy))).xyz));
    return vec4(taps.reduce((sum, tap) => sum.add(tap)).mul(0.25), 1);
  };
}

export const blur = blurOf((tap) => tap);

/** Only light above 1 spreads. The cap keeps an overflowed pixel from filling the screen. */
export const blurBright = blurOf((tap) => {
  const color = tap.min(256);
  return color.mul(saturate(color.largest().sub(1).mul(2)));
});

export const blurAndAddFiner: PictureFormula = (picture, point, fragment) =>
  vec4(blur(picture, point, fragment).xyz.add(fragment.sample(new Texture('finer'), point).xyz), 1);

export const bloomFormulas = { blurBright, blur, blurAndAddFiner };

export interface BloomStep {
  readonly name: keyof typeof bloomFormulas;
  /** What it reads is the picture's size, halved so many times. */
  readonly level: number;
  /** How far its taps reach. */
  readonly texels: number;
  /** The step whose input it adds. */
  readonly finer?: number;
}

const levels = [0, 1, 2, 3, 4, 5];

/** They halve the bright light again and again, then sum the levels on the way back up, and end at level 1. */
export const bloomSteps: readonly BloomStep[] = [
  ...levels.map((level): BloomStep => ({ name: level === 0 ? 'blurBright' : 'blur', level, texels: 1 })),
  ...[5, 4, 3, 2, 1].map((finer): BloomStep => ({ name: 'blurAndAddFiner', level: finer + 1, texels: 0.75, finer })),
];
