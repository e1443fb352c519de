/** Piecewise polynomials: the one form in which the kernels and the host both evaluate curves and gradients. */

export interface Piece {
  readonly start: number;
  /** For each channel, the coefficients of powers of (t − start), lowest first. */
  readonly channels: readonly (readonly number[])[];
}

export interface Piecewise {
  /** Time is clamped to run from the first piece's start to here. */
  readonly end: number;
  readonly pieces: readonly Piece[];
}

/** A piece takes over this much early, so that an age which rounds to just under a key still reaches it. */
export const keyTolerance = 1e-5;
/** Keys closer than this are a jump: 32-bit floats cannot place a time between them. */
export const shortestPiece = 2 * keyTolerance;

export function evaluatePiecewise({ pieces, end }: Piecewise, time: number, channel = 0): number {
  const t = Math.min(time, end);
  let index = 0;
  while (index + 1 < pieces.length && t - pieces[index + 1].start >= -keyTolerance) index++;
  const u = Math.max(t - pieces[index].start, 0);
  const coefficients = pieces[index].channels[channel];
  let value = 0;
  for (let power = coefficients.length - 1; power >= 0; power--) value = value * u + coefficients[power];
  return value;
}

export function byTime<Key extends { readonly time: number }>(keys: readonly Key[]): Key[] {
  return [...keys].sort((a, b) => a.time - b.time);
}

/** A key of a gradient. */
export interface Stop {
  readonly time: number;
  readonly values: readonly number[];
}
