/** Ready-made ramps, which run from the coolest part of a grey sprite to its hottest. */
import type { Gradient, Rgb } from '../../../modules/fields/values';

/** Closer at the dark end, since a ramp goes by linear light. */
const times = [0, 0.2, 0.55, 1];

const through = (...colors: Rgb[]): Gradient => ({
  colors: colors.map((color, i) => ({ time: times[i], color })),
  alphas: [0, 1].map((time) => ({ time, alpha: 1 })),
});

export const palettes = {
  Fire: through([0.25, 0.02, 0], [0.95, 0.22, 0.02], [1.3, 0.7, 0.12], [1.6, 1.4, 0.9]),
  Ice: through([0, 0.05, 0.3], [0.05, 0.35, 0.95], [0.35, 0.85, 1.3], [1.2, 1.5, 1.6]),
  Poison: through([0.02, 0.15, 0.05], [0.15, 0.55, 0.05], [0.6, 1.05, 0.12], [1.3, 1.5, 0.8]),
  Arcane: through([0.1, 0, 0.3], [0.45, 0.1, 0.9], [1.1, 0.35, 1.25], [1.5, 1.25, 1.6]),
  Holy: through([0.3, 0.15, 0.02], [0.85, 0.55, 0.12], [1.2, 1.05, 0.5], [1.6, 1.55, 1.3]),
  Shadow: through([0, 0, 0], [0.1, 0.02, 0.16], [0.45, 0.05, 0.3], [1.2, 0.25, 0.4]),
};
