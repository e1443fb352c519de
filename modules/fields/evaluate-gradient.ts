/** For the editor and the importers, which cannot wait for code to load. */
import { memoized } from '../base/memoized';
import { piecesOf } from './gradients';
import { alongOklab } from './oklab';
import { evaluatePiecewise } from './piecewise';
import type { Gradient, Rgba } from './values';

const gradientPieces = memoized((gradient: Gradient) => piecesOf(gradient, alongOklab));

export function evaluateGradient(gradient: Gradient, time: number): Rgba {
  const { color, alpha } = gradientPieces(gradient);
  const channel = (index: number): number => evaluatePiecewise(color, time, index);
  return [channel(0), channel(1), channel(2), evaluatePiecewise(alpha, time)];
}
