import type { Rgb } from '../../../modules/fields/values';

const colors: Rgb[] = [
  [0.13, 0.16, 0.42],
  [0.12, 0.36, 0.66],
  [0.1, 0.6, 0.62],
  [0.35, 0.75, 0.33],
  [0.93, 0.85, 0.2],
  [0.96, 0.52, 0.13],
  [0.87, 0.16, 0.16],
  [1, 0.9, 0.95],
];

/** The sRGB colour of each count. Higher counts take the last. */
export const overdrawLegend = colors.map((color, doublings) => ({ count: 2 ** doublings, color }));
