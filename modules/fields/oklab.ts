/** The perceptual blend of a gradient. */
import { linearToSrgb, srgbToLinear } from './color-spaces';
import { shortestPiece, type Stop } from './piecewise';
import type { Rgb } from './values';

/** Under half of one 8-bit level. */
const perceptualTolerance = 1 / 1024;

// The figures of Björn Ottosson's Oklab: linear sRGB to cone responses, and back.
const toCones = [
  [0.4122214708, 0.5363325363, 0.0514459929],
  [0.2119034982, 0.6806995451, 0.1073969566],
  [0.0883024619, 0.2817188376, 0.6299787005],
];
const fromCones = [
  [4.0767416621, -3.3077115913, 0.2309699292],
  [-1.2684380046, 2.6097574011, -0.3413193965],
  [-0.0041960863, -0.7034186147, 1.707614701],
];

function multiply(matrix: number[][], [x, y, z]: readonly number[]): number[] {
  return matrix.map(([a, b, c]) => a * x + b * y + c * z);
}

/** Oklab is linear in the cube roots of the cone responses, so blending those is blending in Oklab. */
function blendInOklab(from: Rgb, to: Rgb, share: number): Rgb {
  const [a, b] = [from, to].map((color) => multiply(toCones, color.map(srgbToLinear)).map(Math.cbrt));
  const cones = a.map((root, i) => (root + (b[i] - root) * share) ** 3);
  const [red, green, blue] = multiply(fromCones, cones).map((value) => linearToSrgb(Math.min(Math.max(value, 0), 1)));
  return [red, green, blue];
}

/** Adds stops until straight sRGB blending follows the Oklab path. */
export function alongOklab(stops: readonly Stop[]): Stop[] {
  const added = stops.slice(1).flatMap((right, i) => {
    const left = stops[i];
    const stopAt = (time: number): Stop => ({
      time,
      values: blendInOklab(left.values as Rgb, right.values as Rgb, (time - left.time) / (right.time - left.time)),
    });
    const split = (a: Stop, b: Stop): Stop[] => {
      if (b.time - a.time < 32 * shortestPiece) return [b];
      const fits = [0.25, 0.5, 0.75].every((share) =>
        stopAt(a.time + (b.time - a.time) * share).values.every(
          (value, c) => Math.abs(a.values[c] + (b.values[c] - a.values[c]) * share - value) <= perceptualTolerance,
        ),
      );
      const middle = stopAt((a.time + b.time) / 2);
      return fits ? [b] : [...split(a, middle), ...split(middle, b)];
    };
    return split(left, right);
  });
  return [stops[0], ...added];
}
