/** Turns gradient keys into straight pieces, and evaluates them on the host. */
import { blendInOklab } from './color-spaces';
import { memoized } from '../base/memoized';
import { byTime, evaluatePiecewise, type Piece, type Piecewise, shortestPiece } from './piecewise';
import type { Gradient, Rgb, Rgba } from './values';

interface Stop {
  readonly time: number;
  readonly values: readonly number[];
}

/** Under half of one 8-bit level. */
const perceptualTolerance = 1 / 1024;

function hold(start: number, { values }: Stop): Piece {
  return { start, channels: values.map((value) => [value, 0]) };
}

function blended(stops: readonly Stop[]): Piecewise {
  const last = stops[stops.length - 1];
  const pieces = stops.slice(1).map((right, i): Piece => {
    const { time, values } = stops[i];
    const span = right.time - time;
    if (span < shortestPiece) return hold(time, stops[i]);
    return { start: time, channels: values.map((value, c) => [value, (right.values[c] - value) / span]) };
  });
  if (stops.length === 1 || last.time - stops[stops.length - 2].time < shortestPiece)
    pieces.push(hold(last.time, last));
  return { pieces, end: last.time };
}

/** Each key colours the time up to it. */
function fixed(stops: readonly Stop[]): Piecewise {
  return { pieces: stops.map((stop, i) => hold(i > 0 ? stops[i - 1].time : 0, stop)), end: 1 };
}

/** Adds stops until straight sRGB blending follows the Oklab path. */
function alongOklab(stops: readonly Stop[]): Stop[] {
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

export const gradientPieces = memoized(({ mode, colors, alphas }: Gradient): { color: Piecewise; alpha: Piecewise } => {
  const colorStops = byTime(colors).map(({ time, color }) => ({ time, values: color }));
  const alphaStops = byTime(alphas).map(({ time, alpha }) => ({ time, values: [alpha] }));
  if (mode === 'fixed') return { color: fixed(colorStops), alpha: fixed(alphaStops) };
  return {
    color: blended(mode === 'perceptualBlend' ? alongOklab(colorStops) : colorStops),
    alpha: blended(alphaStops),
  };
});

export function evaluateGradient(gradient: Gradient, time: number): Rgba {
  const { color, alpha } = gradientPieces(gradient);
  const channel = (index: number): number => evaluatePiecewise(color, time, index);
  return [channel(0), channel(1), channel(2), evaluatePiecewise(alpha, time)];
}
