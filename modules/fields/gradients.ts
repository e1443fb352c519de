/** Turns gradient keys into straight pieces. */
import { lazy } from '../base/lazy';
import { memoized } from '../base/memoized';
import { byTime, type Piece, type Piecewise, shortestPiece, type Stop } from './piecewise';
import type { Gradient } from './values';

export const oklabCode = lazy(() => import('./oklab'));

type GradientPieces = Record<'color' | 'alpha', Piecewise>;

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

export function piecesOf({ mode, colors, alphas }: Gradient, alongOklab: (stops: Stop[]) => Stop[]): GradientPieces {
  const colorStops = byTime(colors).map(({ time, color }) => ({ time, values: color }));
  const alphaStops = byTime(alphas).map(({ time, alpha }) => ({ time, values: [alpha] }));
  if (mode === 'fixed') return { color: fixed(colorStops), alpha: fixed(alphaStops) };
  return {
    color: blended(mode === 'perceptualBlend' ? alongOklab(colorStops) : colorStops),
    alpha: blended(alphaStops),
  };
}

export const gradientPieces = memoized((gradient: Gradient) =>
  piecesOf(gradient, (stops) => oklabCode.code.alongOklab(stops)),
);
