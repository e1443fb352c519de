/** Between expressions and the other modes of a value. */
import { plainValueOf } from '../../../modules/authoring/plain-values';
import { evaluateCurve } from '../../../modules/fields/curves';
import type { ColorField, CurveField, GradientField } from '../../../modules/fields/fields';
import {
  type CurveMode,
  type GradientMode,
  isExpression,
  type MinMaxCurve,
  type MinMaxGradient,
  type PlainCurve,
  type PlainGradient,
  type Range,
  type Rgba,
} from '../../../modules/fields/values';
import { toGradientMode } from '../controls/color/gradient-modes';
import { toCurveMode } from '../controls/curve/curve-modes';

export type ModalField = CurveField | GradientField | ColorField;
export type ModalValue = MinMaxCurve | MinMaxGradient;

/** Keeps as much of the value as a mode other than `expression` can hold. */
export function toMode(value: ModalValue, mode: string, field: ModalField): ModalValue {
  const plain = isExpression(value) ? plainValueOf(value, field).value : value;
  return field.kind === 'curve'
    ? toCurveMode(plain as PlainCurve, mode as Exclude<CurveMode, 'expression'>, field)
    : toGradientMode(plain as PlainGradient, mode as Exclude<GradientMode, 'expression'>);
}

const short = (value: number): string => String(Number(value.toPrecision(6)));
const vec4 = (color: Rgba): string => `vec4(${color.map(short).join(', ')})`;

/** A text to start from, which does much the same. */
export function textFor(value: ModalValue, field: ModalField): string {
  if (isExpression(value)) return value.expression;
  if (typeof value === 'number') return short(value);
  if (Array.isArray(value)) return vec4(value as Rgba);
  if (field.kind === 'curve') {
    const at = (time: number, random: number): string => short(evaluateCurve(value as MinMaxCurve, time, random));
    return 'min' in value ? `random(${at(0, 0)}, ${at(0, 1)})` : `lerp(${at(0, 0.5)}, ${at(1, 0.5)}, t)`;
  }
  const { min, max } = toMode(value, 'twoColors', field) as Range<Rgba>;
  const isRandom = !field.onHost && ('min' in value || 'randomColor' in value);
  return `mix(${vec4(min)}, ${vec4(max)}, ${isRandom ? 'random()' : 't'})`;
}
