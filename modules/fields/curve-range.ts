import { memoized } from '../base/memoized';
import { curvePieces } from './curves';
import type { CurveKey, MinMaxCurve } from './values';
import { rangeOfExpression } from './formula';

/** A cubic lies between its Bézier points, however its slopes overshoot the keys. */
const hullOf = memoized((keys: readonly CurveKey[]): number[] => {
  const { pieces, end } = curvePieces(keys);
  return pieces.flatMap(({ start, channels: [[a, b, c, d]] }, i) => {
    const span = (pieces[i + 1]?.start ?? end) - start;
    const [slope, bend] = [b * span, c * span ** 2];
    return [a, a + slope / 3, a + (2 * slope + bend) / 3, a + slope + bend + d * span ** 3];
  });
});

function extremes(value: MinMaxCurve): number[] {
  if (typeof value === 'number') return [value];
  if ('min' in value) return [value.min, value.max];
  if ('expression' in value) return extremes(rangeOfExpression(value));
  const curves = 'curve' in value ? [value.curve] : [value.minCurve, value.maxCurve];
  return curves.flatMap(hullOf).map((point) => point * (value.multiplier ?? 1));
}

/** No value of any of the curves lies further from 0. */
export function most(...curves: MinMaxCurve[]): number {
  let high = 0;
  for (let i = 0; i < curves.length; i++) {
    const curve = curves[i];
    if (typeof curve === 'number') high = Math.max(high, Math.abs(curve));
    else if ('min' in curve) high = Math.max(high, Math.abs(curve.min), Math.abs(curve.max));
    else for (const value of extremes(curve)) high = Math.max(high, Math.abs(value));
  }
  return high;
}

/** No value of the curve is lower. */
export const least = (curve: MinMaxCurve): number => Math.min(...extremes(curve));
