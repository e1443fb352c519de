/** The constant, curve or gradient that is nearest to an expression, with parameters at their defaults. */
import type { CheckedExpression } from '../fields/expressions/formulas';
import { evaluateCurve } from '../fields/curves';
import type { Input } from '../fields/expressions/host-inputs';
import type { Field } from '../fields/fields';
import { formulas } from '../fields/formula';
import type { CurveKey, ExpressionValue, PlainCurve, PlainGradient, Rgba } from '../fields/values';
import type { System } from '../format/effect';
import { colorAt } from './color-at';

export interface PlainValue {
  readonly value: PlainCurve | PlainGradient;
  /** What it has become, such as `a curve`. */
  readonly form: string;
  /** The names that it read and that count as 0. */
  readonly lost: readonly string[];
}

const curveKeys = 17;
/** As many as Unity's gradients hold. */
const gradientKeys = 8;

const tidy = (value: number): number => Number(value.toPrecision(6));

/** What Custom Data gives a particle, or `undefined` for any other input. */
function customAt({ customData }: System, { source, part }: Input, life: number, random: number): number | undefined {
  if (source !== 'custom1' && source !== 'custom2') return undefined;
  const mode = customData.enabled ? customData[`${source}Mode`] : 'disabled';
  if (mode === 'color') return colorAt(customData[`${source}Color`], life, random)[part];
  const curve = customData[`${source}${(['X', 'Y', 'Z', 'W'] as const)[part]}`];
  return mode === 'vector' ? evaluateCurve(curve, life, random) : 0;
}

/** With its `system`, `custom1` and `custom2` are read from Custom Data. */
export function plainValueOf(expression: ExpressionValue, field: Field, system?: System): PlainValue {
  const formula = formulas.get(expression) as CheckedExpression;
  const evaluate = (time: number, random: number): number[] =>
    [...formula.evaluateGiven(time, random, (input) => system && customAt(system, input, time, random))].map(tidy);
  const names = new Set(formula.inputs.flatMap(({ source }) => (typeof source === 'string' ? source : [])));
  const custom = system ? (['custom1', 'custom2'] as const).filter((name) => names.has(name)) : [];
  // What a script adds to them is lost.
  for (const name of custom) if (!system!.script.enabled) names.delete(name);
  const times = Array.from({ length: curveKeys }, (_, i) => i / (curveKeys - 1));
  const customDiffers = (other: (time: number) => number[]): boolean =>
    custom.length > 0 && times.some((time) => `${evaluate(time, 0)}` !== `${other(time)}`);
  const isRandom = names.delete('random') || customDiffers((time) => evaluate(time, 1));
  const followsLife = +names.delete('t') + +names.delete('life') > 0 || customDiffers(() => evaluate(0, 0));
  const varies = followsLife && field.kind !== 'color';
  const found = (value: PlainValue['value'], form: string): PlainValue => ({ value, form, lost: [...names] });
  if (field.kind === 'curve') {
    const at = (time: number, random: number): number => evaluate(time, random)[0];
    const keys = (random: number): CurveKey[] => times.map((time) => ({ time, value: at(time, random) }));
    if (!varies)
      return isRandom ? found({ min: at(0, 0), max: at(0, 1) }, 'two constants') : found(at(0, 0), 'a constant');
    return isRandom
      ? found({ minCurve: keys(0), maxCurve: keys(1) }, 'two curves')
      : found({ curve: keys(0) }, 'a curve');
  }
  const color = (random: number): Rgba => evaluate(0, random) as never;
  if (varies && custom.length === 0) return found({ gradient: formula.gradient(gradientKeys) }, 'a gradient');
  if (varies) {
    const samples = Array.from({ length: gradientKeys }, (_, i) => i / (gradientKeys - 1)).map((time) => [
      time,
      ...evaluate(time, 0.5),
    ]);
    const colors = samples.map(([time, red, green, blue]) => ({ time, color: [red, green, blue] as const }));
    return found(
      { gradient: { colors, alphas: samples.map(([time, , , , alpha]) => ({ time, alpha })) } },
      'a gradient',
    );
  }
  return isRandom && field.kind === 'gradient'
    ? found({ min: color(0), max: color(1) }, 'two colours')
    : found(color(0.5), 'a colour');
}
