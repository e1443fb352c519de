/** Turns curve keys into cubic pieces, and evaluates them on the host. */
import { memoized } from '../base/memoized';
import { byTime, evaluatePiecewise, type Piece, type Piecewise, shortestPiece } from './piecewise';
import type { CurveKey, CurveOptions, MinMaxCurve, WrapMode } from './values';
import { formulas, type HostMoment, rangeOfExpression } from './formula';

/** Of the span's height. A weighted span is no polynomial in time, so it is split until cubics fit this well. */
const weightedTolerance = 1e-4;
const deepestSplit = 8;

function hold(start: number, value: number): Piece {
  return { start, channels: [[value, 0, 0, 0]] };
}

function hermite(t0: number, y0: number, m0: number, t1: number, y1: number, m1: number): Piece {
  const span = t1 - t0;
  const chord = (y1 - y0) / span;
  return { start: t0, channels: [[y0, m0, (3 * chord - 2 * m0 - m1) / span, (m0 + m1 - 2 * chord) / span ** 2]] };
}

function bezier([a, b, c, d]: readonly number[], s: number): number {
  const r = 1 - s;
  return r * r * r * a + 3 * r * r * s * b + 3 * r * s * s * c + s * s * s * d;
}

/** The cubic through four evenly spaced samples; unlike a Hermite fit it survives a vertical tangent. */
function cubicThrough(start: number, span: number, [a, b, c, d]: readonly number[]): Piece {
  const linear = (-11 * a + 18 * b - 9 * c + 2 * d) / 2;
  const square = (9 * (2 * a - 5 * b + 4 * c - d)) / 2;
  const cube = (9 * (-a + 3 * b - 3 * c + d)) / 2;
  return { start, channels: [[a, linear / span, square / span ** 2, cube / span ** 3]] };
}

function weighted(times: readonly number[], values: readonly number[]): Piece[] {
  const tolerance = weightedTolerance * (Math.max(...values) - Math.min(...values)) + 1e-9;
  const valueAt = (time: number): number => {
    let s = 0.5;
    for (let half = 0.25; half > 1e-10; half /= 2) s += bezier(times, s) < time ? half : -half;
    return bezier(values, s);
  };
  const fit = (start: number, span: number, depth: number): Piece[] => {
    const samples = [0, 1, 2, 3].map((third) => valueAt(start + (span * third) / 3));
    const piece = cubicThrough(start, span, samples);
    const fits = [1, 3, 5].every((sixth) => {
      const time = start + (span * sixth) / 6;
      return Math.abs(evaluatePiecewise({ pieces: [piece], end: Infinity }, time) - valueAt(time)) <= tolerance;
    });
    if (fits || depth === deepestSplit || span < 4 * shortestPiece) return [piece];
    return [...fit(start, span / 2, depth + 1), ...fit(start + span / 2, span / 2, depth + 1)];
  };
  return fit(times[0], times[3] - times[0], 0);
}

function isJump(left: CurveKey, right: CurveKey): boolean {
  const stepped = typeof left.outSlope === 'string' || typeof right.inSlope === 'string';
  return stepped || right.time - left.time < shortestPiece;
}

function between(left: CurveKey, right: CurveKey): Piece[] {
  if (isJump(left, right)) return [hold(left.time, left.value)];
  const span = right.time - left.time;
  const chord = (right.value - left.value) / span;
  const m0 = Number(left.outSlope ?? chord);
  const m1 = Number(right.inSlope ?? chord);
  if (left.outWeight === undefined && right.inWeight === undefined) {
    return [hermite(left.time, left.value, m0, right.time, right.value, m1)];
  }
  const reach0 = (left.outWeight ?? 1 / 3) * span;
  const reach1 = (right.inWeight ?? 1 / 3) * span;
  return weighted(
    [left.time, left.time + reach0, right.time - reach1, right.time],
    [left.value, left.value + reach0 * m0, right.value - reach1 * m1, right.value],
  );
}

export const curvePieces = memoized((unsorted: readonly CurveKey[]): Piecewise => {
  const keys = byTime(unsorted);
  const last = keys[keys.length - 1];
  const pieces = keys.slice(1).flatMap((right, i) => between(keys[i], right));
  if (keys.length === 1 || isJump(keys[keys.length - 2], last)) pieces.push(hold(last.time, last.value));
  return { pieces, end: last.time };
});

function wrap(time: number, start: number, end: number, mode: WrapMode = 'clamp'): number {
  const span = end - start;
  if (mode === 'clamp' || span < shortestPiece) return time;
  const turns = (time - start) / span;
  if (mode === 'loop') return start + span * (turns - Math.floor(turns));
  return start + span * (1 - Math.abs(turns - 2 * Math.floor(turns / 2) - 1));
}

export function evaluateKeys(keys: readonly CurveKey[], time: number, options?: CurveOptions): number {
  const table = curvePieces(keys);
  const { start } = table.pieces[0];
  const mode = time < start ? options?.preWrapMode : time > table.end ? options?.postWrapMode : 'clamp';
  return evaluatePiecewise(table, wrap(time, start, table.end, mode));
}

/** `random`, from 0 to 1, picks between the lower and the upper form. Only an expression reads the `moment`. */
export function evaluateCurve(value: MinMaxCurve, time: number, random: number, moment?: HostMoment): number {
  if (typeof value === 'number') return value;
  if ('min' in value) return value.min + (value.max - value.min) * random;
  if ('expression' in value) return formulas.get(value)!.evaluate(time, random, moment)[0];
  const multiplier = value.multiplier ?? 1;
  if ('curve' in value) return multiplier * evaluateKeys(value.curve, time, value);
  const low = evaluateKeys(value.minCurve, time, value);
  return multiplier * (low + (evaluateKeys(value.maxCurve, time, value) - low) * random);
}

/** The largest value at a key or a constant. Slopes can overshoot it between keys. */
export function largestValue(value: MinMaxCurve): number {
  if (typeof value === 'number') return value;
  if ('min' in value) return Math.max(value.min, value.max);
  if ('expression' in value) return rangeOfExpression(value).max;
  const keys = 'curve' in value ? value.curve : [...value.minCurve, ...value.maxCurve];
  return Math.max(...keys.map((key) => key.value * (value.multiplier ?? 1)));
}
