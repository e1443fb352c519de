/** Ready-made ramps, which run from the coolest part of a grey sprite to its hottest. */
import type { Gradient, Rgb } from '../../../modules/fields/values';

/** Closer at the dark end, since a ramp goes by linear light. */
const times = [0, 0.2, 0.55, 1];

const through = (...colors: Rgb[]): Gradient => ({
  colors: colors.map((color, i) => ({ time: times[i], color })),
  alphas: [0, 1].map((time) => ({ time, alpha: 1 })),
});

export const palettes = {
  Fire: through([0.1, 0.03, 0.03], [0.65, 0.12, 0.02], [1, 0.5, 0.06], [1.2, 1.1, 0.6]),
  Ice: through([0.02, 0.05, 0.2], [0.05, 0.25, 0.65], [0.25, 0.7, 1], [0.95, 1.1, 1.2]),
  Poison: through([0.02, 0.1, 0.06], [0.1, 0.38, 0.06], [0.5, 0.85, 0.1], [1.05, 1.15, 0.6]),
  Arcane: through([0.08, 0, 0.22], [0.35, 0.08, 0.7], [0.85, 0.3, 1], [1.2, 1, 1.25]),
  Holy: through([0.22, 0.11, 0.02], [0.68, 0.42, 0.1], [1, 0.85, 0.4], [1.2, 1.17, 1]),
  Shadow: through([0, 0, 0], [0.1, 0.02, 0.16], [0.45, 0.05, 0.3], [1.2, 0.25, 0.4]),
};
