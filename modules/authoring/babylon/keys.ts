/** Babylon's gradients: straight lines between keys, each of which is a range that a particle draws from. */
import type { Say } from '../../base/report';
import { limits } from '../../base/limits';
import type { CurveKey, PlainCurve } from '../../fields/values';
import type { Factors } from './babylon-file';

export interface Key {
  readonly time: number;
  /** A number, or the parts of a colour. Neither side need be the smaller. */
  readonly low: readonly number[];
  readonly high: readonly number[];
}

export type Keys = readonly Key[];

/** Two keys this far apart make a jump. */
const moment = 1e-4;

/** Without the noise of binary fractions, which nobody wants to edit. */
export const tidy = (value: number): number => Number(value.toPrecision(6)) + 0;
export const clamp = (value: number, low = 0, high = 1): number => Math.min(Math.max(value, low), high);

export function keyAt(keys: Keys, time: number): Key {
  const after = keys.findIndex((key) => key.time > time);
  if (after <= 0) return { ...keys.at(after)!, time };
  const [a, b] = [keys[after - 1], keys[after]];
  const share = (time - a.time) / (b.time - a.time);
  const mixed = (from: readonly number[], to: readonly number[]): number[] =>
    from.map((part, i) => part + (to[i] - part) * share);
  return { time, low: mixed(a.low, b.low), high: mixed(a.high, b.high) };
}

export const evenTimes = (spans: number): number[] => Array.from({ length: spans + 1 }, (_, i) => i / spans);

/** In order, apart, from 0 to 1, and no more than a field takes. */
export function ordered(given: Keys, say: Say): Keys {
  const keys: Key[] = [];
  for (const key of given.toSorted((a, b) => a.time - b.time))
    keys.push({ ...key, time: Math.max(key.time, (keys.at(-1)?.time ?? -Infinity) + moment) });
  const times = [...new Set(keys.map(({ time }) => clamp(time)))];
  if (times.length <= limits.curveKeys) return times.map((time) => keyAt(keys, time));
  say('approximated', `A gradient of more than ${limits.curveKeys} keys is sampled at even times.`);
  return evenTimes(limits.curveKeys - 1).map((time) => keyAt(keys, time));
}

/** Until its first key, Babylon's CPU system shows the value of the second. */
export function withEarlyStart(given: Keys): Keys {
  const keys = given.toSorted((a, b) => a.time - b.time);
  if (keys.length < 2 || keys[0].time < 2 * moment) return keys;
  return [{ ...keys[1], time: keys[0].time - moment }, ...keys];
}

export const factorKeys = (factors: Factors): Keys =>
  factors.map(({ gradient, factor, factor1 = factor, factor2 = factor1 }) => ({
    time: gradient,
    low: [factor1],
    high: [factor2],
  }));

export const rangeKeys = (low: number, high: number): Keys => [{ time: 0, low: [low], high: [high] }];

export const mapKeys = (keys: Keys, change: (value: number) => number): Keys =>
  keys.map(({ time, low, high }) => ({ time, low: low.map(change), high: high.map(change) }));

/** The times of all the keys. Where more than one side changes, the result bends between them, so it gets more. */
export function timesOf(...sides: Keys[]): number[] {
  const between = sides.filter((keys) => keys.length > 1).length > 1 ? evenTimes(16) : [];
  const times = [...new Set([...between, ...sides.flat().map(({ time }) => time)].map(tidy))].sort((a, b) => a - b);
  return times.length <= limits.curveKeys ? times : evenTimes(limits.curveKeys - 1);
}

export function product(a: Keys, b: Keys): Keys {
  return timesOf(a, b).map((time) => {
    const [x, y] = [keyAt(a, time), keyAt(b, time)];
    return { time, low: [x.low[0] * y.low[0]], high: [x.high[0] * y.high[0]] };
  });
}

export const isRange = ({ low, high }: Key): boolean => String(low) !== String(high);
export const largest = (keys: Keys): number =>
  Math.max(0, ...keys.flatMap(({ low, high }) => [...low, ...high].map(Math.abs)));

/** Over the whole time, and over both sides. */
export function meanOf(keys: Keys, part = 0): number {
  const samples = evenTimes(32).map((time) => keyAt(keys, time));
  return samples.reduce((sum, { low, high }) => sum + low[part] + high[part], 0) / (2 * samples.length);
}

/** In the simplest mode that holds it. */
export function curveOf(keys: Keys, factor = 1): PlainCurve {
  const [lows, highs] = (['low', 'high'] as const).map((side) =>
    keys.map((key): CurveKey => ({ time: tidy(key.time), value: tidy(key[side][0] * factor) })),
  );
  const isFlat = [lows, highs].every((curve) => curve.every(({ value }) => value === curve[0].value));
  if (!isFlat) return keys.some(isRange) ? { minCurve: lows, maxCurve: highs } : { curve: lows };
  const [min, max] = [lows[0].value, highs[0].value].sort((a, b) => a - b);
  return min === max ? min : { min, max };
}
