/** Edits to the keys of one curve, which are in order of time. */
import { evaluateKeys } from '../../../../modules/fields/curves';
import { type CurveKey, ramp } from '../../../../modules/fields/values';
import { limits } from '../../../../modules/base/limits';
import { clamp, roundTo } from '../../../ui/numbers';
import type { Keys } from './curve-modes';

export type Side = 'in' | 'out';
export const tangentStyles = ['smooth', 'flat', 'linear', 'step'] as const;
export type TangentStyle = (typeof tangentStyles)[number];

export function shortSlope(slope: number): number {
  return clamp(Number(slope.toPrecision(4)), -limits.magnitude, limits.magnitude) + 0;
}

function chord(a: CurveKey, b: CurveKey): number {
  return a.time === b.time ? 0 : (b.value - a.value) / (b.time - a.time);
}

export function neighbourOf(keys: Keys, index: number, side: Side): CurveKey | undefined {
  return keys[side === 'in' ? index - 1 : index + 1];
}

/** The slope in effect on one side of a key: infinite for a step, `undefined` where the curve ends. */
export function slopeAt(keys: Keys, index: number, side: Side): number | undefined {
  const neighbour = neighbourOf(keys, index, side);
  return neighbour && Number(keys[index][`${side}Slope`] ?? chord(keys[index], neighbour));
}

/** The key stays between its neighbours. */
export function moveKey(keys: Keys, index: number, time: number, value: number): Keys {
  const [earliest, latest] = [keys[index - 1]?.time ?? -Infinity, keys[index + 1]?.time ?? Infinity];
  return keys.with(index, { ...keys[index], time: clamp(time, earliest, latest), value });
}

/** For a key or a stop that is added by keyboard: halfway to the next one, or after the last, to the one before. */
export function timeBeside(keys: readonly { time: number }[], index: number): number {
  const { time } = keys[index];
  const other = (keys[index + 1] ?? keys[index - 1])?.time ?? (time < 0.5 ? 1 : 0);
  return roundTo((time + other) / 2, 1e-4);
}

/** The new key takes the curve's own slope, unless it lies on a straight stretch. */
export function insertKey(keys: Keys, time: number, value: number): { keys: Keys; index: number } {
  const index = keys.filter((key) => key.time <= time).length;
  const slopes = [keys[index - 1]?.outSlope, keys[index]?.inSlope];
  const slope = shortSlope((evaluateKeys(keys, time + 1e-3) - evaluateKeys(keys, time - 1e-3)) / 2e-3);
  let key: CurveKey = { time, value };
  if (slopes.some((side) => typeof side === 'string')) key = { time, value, outSlope: 'Infinity' };
  else if (slopes.some((side) => side !== undefined)) key = { time, value, inSlope: slope, outSlope: slope };
  return { keys: keys.toSpliced(index, 0, key), index };
}

/** A key whose two slopes agree stays smooth, unless `apart`. */
export function setSlope(keys: Keys, index: number, side: Side, slope: number, apart: boolean): Keys {
  const key = keys[index];
  const together = !apart && key.inSlope === key.outSlope;
  return keys.with(index, {
    ...key,
    ...(together ? { inSlope: slope, outSlope: slope } : { [`${side}Slope`]: slope }),
  });
}

export function styleTangents(keys: Keys, index: number, style: TangentStyle): Keys {
  const key = keys[index];
  const { time, value } = key;
  const through = shortSlope(chord(keys[index - 1] ?? key, keys[index + 1] ?? key));
  const styled: Record<TangentStyle, CurveKey> = {
    smooth: { time, value, inSlope: through, outSlope: through },
    flat: { time, value, inSlope: 0, outSlope: 0 },
    linear: { time, value },
    step: { ...key, outSlope: 'Infinity' },
  };
  return keys.with(index, styled[style]);
}

function smooth(...points: [time: number, value: number, slope: number][]): Keys {
  return points.map(([time, value, slope]) => ({ time, value, inSlope: slope, outSlope: slope }));
}

/** Each reaches a height of 1. */
export const curvePresets: Readonly<Record<string, Keys>> = {
  Constant: ramp(1, 1),
  Rise: ramp(0, 1),
  Fall: ramp(1, 0),
  'Ease in': smooth([0, 0, 0], [1, 1, 2]),
  'Ease out': smooth([0, 0, 2], [1, 1, 0]),
  'Late fall': smooth([0, 1, 0], [1, 0, -2]),
  Decay: smooth([0, 1, -3], [1, 0, 0]),
  Bell: smooth([0, 0, 0], [0.5, 1, 0], [1, 0, 0]),
  Pop: smooth([0, 0, 12], [0.15, 1, 0], [1, 0, 0]),
};

/** Scales a preset to the height of the curve that it replaces. */
export function fitPreset(preset: Keys, replaced: Keys): Keys {
  const height = replaced.reduce((peak, { value }) => (Math.abs(value) > Math.abs(peak) ? value : peak), 0) || 1;
  return preset.map(({ time, value, inSlope }) => {
    const slope = shortSlope(Number(inSlope) * height);
    return { time, value: value * height + 0, ...(inSlope !== undefined && { inSlope: slope, outSlope: slope }) };
  });
}
