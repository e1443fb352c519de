import { evaluateGradient } from '../fields/evaluate-gradient';
import { formulas } from '../fields/formula';
import type { MinMaxGradient, Rgba } from '../fields/values';

/** A field's colour for a particle in the middle of every random range, unless told. */
export function colorAt(value: MinMaxGradient, time: number, random = 0.5): readonly number[] {
  const mixed = (a: Rgba, b: Rgba): number[] => a.map((part, i) => part + (b[i] - part) * random);
  if ('length' in value) return value;
  if ('expression' in value) return [...(formulas.get(value)?.evaluate(time, random) ?? [1, 1, 1, 1])];
  if ('min' in value) return mixed(value.min, value.max);
  if ('gradient' in value) return evaluateGradient(value.gradient, time);
  if ('randomColor' in value) return evaluateGradient(value.randomColor, random);
  return mixed(evaluateGradient(value.minGradient, time), evaluateGradient(value.maxGradient, time));
}
