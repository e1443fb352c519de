import type { Rgb } from './values';

export function srgbToLinear(value: number): number {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

export function linearToSrgb(value: number): number {
  return value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055;
}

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
export function blendInOklab(from: Rgb, to: Rgb, share: number): Rgb {
  const [a, b] = [from, to].map((color) => multiply(toCones, color.map(srgbToLinear)).map(Math.cbrt));
  const cones = a.map((root, i) => (root + (b[i] - root) * share) ** 3);
  const [red, green, blue] = multiply(fromCones, cones).map((value) => linearToSrgb(Math.min(Math.max(value, 0), 1)));
  return [red, green, blue];
}
