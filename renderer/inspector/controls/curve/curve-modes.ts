import type { Bounds } from '../../../../modules/fields/fields';
import {
  type CurveKey,
  type CurveMode,
  type PlainCurve,
  type OneCurve,
  ramp,
  type TwoCurves,
} from '../../../../modules/fields/values';
import { clamp } from '../../../ui/numbers';

type PlainMode = Exclude<CurveMode, 'expression'>;

export const curveModes: readonly PlainMode[] = ['constant', 'twoConstants', 'curve', 'twoCurves'];

export type Curves = OneCurve | TwoCurves;
export type Keys = readonly CurveKey[];

/** The lower curve first. */
export function linesOf(value: Curves): Keys[] {
  return 'curve' in value ? [value.curve] : [value.minCurve, value.maxCurve];
}

/** Keeps the multiplier and the wrap modes. */
export function withLines(value: Curves, lines: readonly Keys[]): Curves {
  const { curve, minCurve, maxCurve, ...options } = value as OneCurve & TwoCurves;
  return lines.length === 1 ? { curve: lines[0], ...options } : { minCurve: lines[0], maxCurve: lines[1], ...options };
}

function fromConstants(min: number, max: number, mode: PlainMode): PlainCurve {
  switch (mode) {
    case 'constant':
      return max;
    case 'twoConstants':
      return { min, max };
    case 'curve':
      return { curve: ramp(min, max) };
    case 'twoCurves':
      return { minCurve: ramp(min, min), maxCurve: ramp(max, max) };
  }
}

/** Keeps as much of the value as the new mode can hold. Of a pair, the upper one survives. */
export function toCurveMode(value: PlainCurve, mode: PlainMode, { min, max }: Bounds): PlainCurve {
  if (typeof value === 'number') return fromConstants(value, value, mode);
  if ('min' in value) return fromConstants(value.min, value.max, mode);
  const lines = linesOf(value);
  const upper = lines[lines.length - 1];
  if (mode === 'curve') return withLines(value, [upper]);
  if (mode === 'twoCurves') return withLines(value, [lines[0], upper]);
  const values = lines.flat().map((key) => clamp(key.value * (value.multiplier ?? 1), min, max));
  return fromConstants(Math.min(...values), Math.max(...values), mode);
}
