/** MinMaxCurve, in both directions. */
import type { Bounds } from '../../../fields/fields';
import { isRecord } from '../../../fields/schema';
import type { CurveKey, CurveOptions, MinMaxCurve, PlainCurve, Slope, WrapMode } from '../../../fields/values';
import { limits } from '../../../base/limits';
import { at, listAt, numberAt, type Raw, tidy, toNumber } from './raw';

/** Is told what had to change. */
export type Changed = (how: string) => void;

const wraps: WrapMode[] = ['pingPong', 'loop', 'clamp'];
const anyNumber = { min: -limits.magnitude, max: limits.magnitude };
export const share = { min: 0, max: 1 };

export function within(value: number, { min, max }: Bounds, changed: Changed): number {
  const held = Math.min(Math.max(value || 0, min), max);
  if (!(Math.abs(held - value) <= 1e-6)) changed(`${value} is out of range, and became ${held}`);
  return held + 0;
}

/** Evenly spaced items, with the first and the last. */
export function thinned<Item>(items: readonly Item[], most: number, changed: Changed): readonly Item[] {
  if (items.length <= most) return items;
  changed(`${items.length} keys were thinned to ${most}`);
  return Array.from({ length: most }, (_, i) => items[Math.round((i * (items.length - 1)) / (most - 1))]);
}

function chord(from: CurveKey | undefined, to: CurveKey | undefined): number {
  return from && to && to.time > from.time ? (to.value - from.value) / (to.time - from.time) : 0;
}

function readKeys(curve: unknown, changed: Changed): CurveKey[] {
  const raw = thinned(listAt(curve, 'm_Curve'), limits.curveKeys, changed);
  const points = raw.map((key) => ({
    time: within(numberAt(key, 'time'), anyNumber, changed),
    value: within(numberAt(key, 'value'), anyNumber, changed),
  }));
  const side = (i: number, name: 'in' | 'out', other: number, bit: number): Partial<CurveKey> => {
    if (!points[other]) return {};
    const slope = numberAt(raw[i], `${name}Slope`) || 0;
    const isStraight = Math.abs(slope - chord(points[Math.min(i, other)], points[Math.max(i, other)])) < 1e-6;
    const kept: Slope = Math.abs(slope) <= limits.magnitude ? slope : slope > 0 ? 'Infinity' : '-Infinity';
    const isWeighted = (numberAt(raw[i], 'weightedMode') & bit) > 0;
    return {
      ...(!isStraight && { [`${name}Slope`]: kept }),
      ...(isWeighted && { [`${name}Weight`]: within(numberAt(raw[i], `${name}Weight`, 1 / 3), share, changed) }),
    };
  };
  const keys = points.map((point, i) => ({ ...point, ...side(i, 'in', i - 1, 1), ...side(i, 'out', i + 1, 2) }));
  return keys.length > 0 ? keys : [{ time: 0, value: 0 }];
}

/** Takes a plain number too, which is what many curves were in older versions. */
export function readCurve(raw: unknown, scale: number, bounds: Bounds, changed: Changed): PlainCurve {
  const constant = (value: number): number => within(scale === 1 ? value : tidy(value * scale), bounds, changed);
  if (!isRecord(raw)) return constant(toNumber(raw, 'value'));
  const scalar = numberAt(raw, 'scalar', 1);
  const state = numberAt(raw, 'minMaxState');
  if (state === 3) {
    if (raw.minScalar !== undefined) return { min: constant(numberAt(raw, 'minScalar')), max: constant(scalar) };
    const [min, max] = [raw.minCurve, raw.maxCurve].map((curve) =>
      tidy(scalar * numberAt(listAt(curve, 'm_Curve')[0], 'value')),
    );
    return { min: constant(min), max: constant(max) };
  }
  if (state !== 1 && state !== 2) return constant(scalar);

  const multiplier = within(tidy(scalar * scale), anyNumber, changed);
  const [preWrapMode, postWrapMode] = ['m_PreInfinity', 'm_PostInfinity'].map(
    (end) => wraps[numberAt(raw.maxCurve, end, 2)] ?? 'clamp',
  );
  const options: CurveOptions = {
    ...(multiplier !== 1 && { multiplier }),
    ...(preWrapMode !== 'clamp' && { preWrapMode }),
    ...(postWrapMode !== 'clamp' && { postWrapMode }),
  };
  const maxCurve = readKeys(raw.maxCurve, changed);
  return state === 1
    ? { curve: maxCurve, ...options }
    : { minCurve: readKeys(at(raw, 'minCurve'), changed), maxCurve, ...options };
}

/** Changes a constant, each end of a range, or a curve's multiplier. */
export function withScale(value: MinMaxCurve, change: (scale: number) => number): MinMaxCurve {
  const changed = (scale: number): number => Math.min(tidy(change(scale)), limits.magnitude);
  if (typeof value === 'number') return changed(value);
  if ('min' in value) return { min: changed(value.min), max: changed(value.max) };
  if ('expression' in value) return value;
  const { multiplier = 1 } = value;
  return changed(multiplier) === multiplier ? value : { ...value, multiplier: changed(multiplier) };
}

function writeKeys(unsorted: readonly CurveKey[], options: CurveOptions): Raw {
  const keys = unsorted.toSorted((a, b) => a.time - b.time);
  return {
    serializedVersion: 2,
    m_Curve: keys.map((key, i) => ({
      serializedVersion: 3,
      time: key.time,
      value: key.value,
      inSlope: Number(key.inSlope ?? chord(keys[i - 1], key)),
      outSlope: Number(key.outSlope ?? chord(key, keys[i + 1])),
      tangentMode: 0,
      weightedMode: Number(key.inWeight !== undefined) + 2 * Number(key.outWeight !== undefined),
      inWeight: key.inWeight ?? 1 / 3,
      outWeight: key.outWeight ?? 1 / 3,
    })),
    m_PreInfinity: wraps.indexOf(options.preWrapMode ?? 'clamp'),
    m_PostInfinity: wraps.indexOf(options.postWrapMode ?? 'clamp'),
    m_RotationOrder: 4,
  };
}

const level = [0, 1].map((time) => ({ time, value: 1 }));

export function writeCurve(value: PlainCurve, scale: number): Raw {
  const write = (
    minMaxState: number,
    max: number,
    min: number,
    maxCurve: readonly CurveKey[],
    minCurve = maxCurve,
    options: CurveOptions = {},
  ): Raw => ({
    serializedVersion: 2,
    minMaxState,
    scalar: max / scale,
    minScalar: min / scale,
    maxCurve: writeKeys(maxCurve, options),
    minCurve: writeKeys(minCurve, options),
  });
  if (typeof value === 'number') return write(0, value, value, level);
  if ('min' in value) return write(3, value.max, value.min, level);
  const { multiplier = 1 } = value;
  return 'curve' in value
    ? write(1, multiplier, multiplier, value.curve, value.curve, value)
    : write(2, multiplier, multiplier, value.maxCurve, value.minCurve, value);
}
