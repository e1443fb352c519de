/** The constant, curve or gradient that is nearest to an expression, with parameters at their defaults. */
import type { CheckedExpression } from '../fields/expressions/formulas';
import type { Field } from '../fields/fields';
import { formulas } from '../fields/formula';
import type { CurveKey, ExpressionValue, PlainCurve, PlainGradient, Rgba } from '../fields/values';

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

export function plainValueOf(expression: ExpressionValue, field: Field): PlainValue {
  const formula = formulas.get(expression) as CheckedExpression;
  const names = new Set(formula.inputs.flatMap(({ source }) => (typeof source === 'string' ? source : [])));
  const isRandom = names.delete('random');
  const varies = +names.delete('t') + +names.delete('life') > 0 && field.kind !== 'color';
  const found = (value: PlainValue['value'], form: string): PlainValue => ({ value, form, lost: [...names] });
  if (field.kind === 'curve') {
    const at = (time: number, random: number): number => tidy(formula.evaluate(time, random)[0]);
    const keys = (random: number): CurveKey[] =>
      Array.from({ length: curveKeys }, (_, i) => ({
        time: i / (curveKeys - 1),
        value: at(i / (curveKeys - 1), random),
      }));
    if (!varies)
      return isRandom ? found({ min: at(0, 0), max: at(0, 1) }, 'two constants') : found(at(0, 0), 'a constant');
    return isRandom
      ? found({ minCurve: keys(0), maxCurve: keys(1) }, 'two curves')
      : found({ curve: keys(0) }, 'a curve');
  }
  const color = (random: number): Rgba => [...formula.evaluate(0, random)].map(tidy) as never;
  if (varies) return found({ gradient: formula.gradient(gradientKeys) }, 'a gradient');
  return isRandom && field.kind === 'gradient'
    ? found({ min: color(0), max: color(1) }, 'two colours')
    : found(color(0.5), 'a colour');
}
