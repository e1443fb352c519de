/** Arithmetic on curves and gradients, in each of their forms. */
import { evaluateKeys } from '../../fields/curves';
import { parse, type Statement } from '../../fields/expressions/parse';
import { renameIn } from '../../fields/expressions/rename';
import type { CurveKey, Gradient, MinMaxCurve, MinMaxGradient, OneCurve, Slope, TwoCurves } from '../../fields/values';
import { limits } from '../../base/limits';

/** Its value is its last statement. */
export function withResult(text: string, change: (result: string) => string): string {
  const { from, to } = (parse(text).at(-1) as Statement & { kind: 'term' }).term;
  return `${text.slice(0, from)};${change(`(${text.slice(from, to)})`)}`;
}

export function multiplied(value: MinMaxCurve, factor: number): MinMaxCurve {
  if (typeof value === 'number') return value * factor;
  if ('min' in value) return { min: value.min * factor, max: value.max * factor };
  if ('expression' in value) return { expression: withResult(value.expression, (result) => `${result} * ${factor}`) };
  return { ...value, multiplier: (value.multiplier ?? 1) * factor };
}

export function mapKeys(
  value: OneCurve | TwoCurves,
  change: (keys: readonly CurveKey[]) => readonly CurveKey[],
): OneCurve | TwoCurves {
  return 'curve' in value
    ? { ...value, curve: change(value.curve) }
    : { ...value, minCurve: change(value.minCurve), maxCurve: change(value.maxCurve) };
}

/** What ran from 0 to 1 then runs from `start` to `start + span`. */
export function retimed(value: MinMaxCurve, span: number, start = 0): MinMaxCurve {
  if (typeof value === 'number' || 'min' in value) return value;
  if ('expression' in value) return { expression: retimedText(value.expression, span, start) };
  const steeper = (slope: Slope | undefined): Slope | undefined =>
    typeof slope === 'number' ? Math.max(-limits.magnitude, Math.min(slope / span, limits.magnitude)) : slope;
  return mapKeys(value, (keys) =>
    keys.map((key) => ({
      ...key,
      time: start + key.time * span,
      inSlope: steeper(key.inSlope),
      outSlope: steeper(key.outSlope),
    })),
  );
}

const retimedText = (text: string, span: number, start = 0): string =>
  renameIn(text, 't', `clamp((t - ${start}) / ${span}, 0, 1)`);

export function retimedColor(value: MinMaxGradient, span: number): MinMaxGradient {
  const early = <Key extends { time: number }>(key: Key): Key => ({ ...key, time: key.time * span });
  const squeezed = (keys: Gradient): Gradient => ({
    ...keys,
    colors: keys.colors.map(early),
    alphas: keys.alphas.map(early),
  });
  if ('expression' in value) return { expression: retimedText(value.expression, span) };
  if ('gradient' in value) return { gradient: squeezed(value.gradient) };
  if (!('minGradient' in value)) return value;
  return { minGradient: squeezed(value.minGradient), maxGradient: squeezed(value.maxGradient) };
}

const samples = 48;

/** The same from 0 to 1, with a key at each end, none outside, and room for another. */
export function trimmed(value: OneCurve | TwoCurves): OneCurve | TwoCurves {
  const { preWrapMode = 'clamp', postWrapMode = 'clamp', ...unwrapped } = value;
  return mapKeys(unwrapped, (unsorted) => {
    const keys = unsorted.toSorted((a, b) => a.time - b.time);
    const [first, last] = [keys[0], keys.at(-1)!];
    const isExact =
      keys.length <= limits.curveKeys - 3 &&
      (first.time === 0 || (first.time > 0 && preWrapMode === 'clamp')) &&
      (last.time === 1 || (last.time < 1 && postWrapMode === 'clamp'));
    if (!isExact)
      return Array.from({ length: samples + 1 }, (_, i) => ({
        time: i / samples,
        value: evaluateKeys(keys, i / samples, value),
      }));
    return [
      ...(first.time > 0 ? [{ time: 0, value: first.value, outSlope: 'Infinity' as const }] : []),
      ...keys,
      ...(last.time < 1 ? [{ time: 1, value: last.value, inSlope: 'Infinity' as const }] : []),
    ];
  });
}

/** It runs its course by `span`, and is 0 from then on. */
export function endingAt(value: MinMaxCurve, span: number): MinMaxCurve {
  if (value === 0) return value;
  const flat = (level: number): CurveKey[] => [{ time: 0, value: level }];
  if (typeof value === 'number') return endingAt({ curve: flat(value) }, span);
  if ('min' in value) return endingAt({ minCurve: flat(value.min), maxCurve: flat(value.max) }, span);
  if ('expression' in value)
    return { expression: withResult(retimedText(value.expression, span), (result) => `t < ${span} ? ${result} : 0`) };
  return mapKeys(retimed(trimmed(value), span) as OneCurve, (keys) => [...keys, { time: span, value: 0 }]);
}
