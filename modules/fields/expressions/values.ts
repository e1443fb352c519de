/** The values of the language, and its operators. */
import { Bool, type Float } from '../../../shaders/language/scalars';
import { quoted, refuse, type Span } from './expression-error';
import { type TypeName, typeNames } from './parse';
import type { Token } from './tokens';
import { divide, modulo, type Parts } from './total-math';

export type Value = Parts | Bool;

/** A value, with the text that it comes from. */
export interface Argument extends Span {
  readonly value: Value;
}

export const typeOf = (value: Value): TypeName => typeNames[value instanceof Bool ? 0 : value.length];

export function numbersOf(argument: Argument, size?: number): Parts {
  const { value } = argument;
  if (value instanceof Bool)
    refuse(argument, 'expected a number, found a condition. float(…) turns a condition into 0 or 1.');
  if (size && value.length !== size) refuse(argument, `expected a ${typeNames[size]}, found a ${typeOf(value)}.`);
  return value;
}

export function conditionOf(argument: Argument): Bool {
  const { value } = argument;
  return value instanceof Bool
    ? value
    : refuse(argument, `expected a condition, such as x > 0, found a ${typeOf(value)}.`);
}

/** For each part of the result, that part of each argument. A single number serves for every part. */
export function byPart(args: readonly Argument[]): Float[][] {
  const all = args.map((argument) => numbersOf(argument));
  const size = all.find(({ length }) => length > 1)?.length ?? 1;
  all.forEach(({ length }, i) => length > 1 && numbersOf(args[i], size));
  return Array.from({ length: size }, (_, i) => all.map((parts) => parts[i] ?? parts[0]));
}

export function select(condition: Bool, whenTrue: Value, whenFalse: Value): Value {
  if (whenTrue instanceof Bool) return condition.select(whenTrue, whenFalse as Bool);
  return whenTrue.map((part, i) => condition.select(part, (whenFalse as Parts)[i]));
}

const arithmetic: Record<string, (a: Float, b: Float) => Float> = {
  '+': (a, b) => a.add(b),
  '-': (a, b) => a.sub(b),
  '*': (a, b) => a.mul(b),
  '/': divide,
  '%': modulo,
};

const comparisons = { '<': 'less', '<=': 'atMost', '>': 'greater', '>=': 'atLeast' } as const;

export function operate({ text: sign }: Token, args: readonly Argument[]): Value {
  const [a, b, c] = args;
  if (sign === '!') return conditionOf(a).not();
  if (!b) return numbersOf(a).map((part) => (sign === '-' ? part.neg() : part));
  if (sign === '&&') return conditionOf(a).and(conditionOf(b));
  if (sign === '||') return conditionOf(a).or(conditionOf(b));
  if (sign in arithmetic) return byPart(args).map(([x, y]) => arithmetic[sign](x, y));
  if (sign === '?') {
    const condition = conditionOf(a);
    if (b.value instanceof Bool) return condition.select(b.value, conditionOf(c));
    return byPart([b, c]).map(([x, y]) => condition.select(x, y));
  }
  if (sign in comparisons) return numbersOf(a, 1)[0][comparisons[sign as '<']](numbersOf(b, 1)[0]);
  const isEqual = byPart(args)
    .map(([x, y]) => x.equals(y))
    .reduce((all, one) => all.and(one));
  return sign === '==' ? isEqual : isEqual.not();
}

/** `vec3(1)`, `vec3(v.xy, 0)`, `vec3(color)` or `float(x > 0)`. */
export function construct(type: TypeName, args: readonly Argument[], at: Span): Value {
  const size = typeNames.indexOf(type);
  const parts = args.flatMap(({ value }) => (value instanceof Bool ? value.toFloat() : value));
  const wanted = size || 1;
  if (parts.length !== 1 && (args.length === 1 ? parts.length < wanted : parts.length !== wanted))
    refuse(at, `${type} takes ${wanted > 1 ? `1 or ${wanted} numbers` : '1 number'}, found ${parts.length}.`);
  return size ? Array.from({ length: size }, (_, i) => parts[i] ?? parts[0]) : parts[0].equals(0).not();
}

/** The places of the parts that `.xyz` or `.rgb` names. */
export function swizzle(letters: Token, of: Argument): number[] {
  const { length } = numbersOf(of);
  const names = 'rgba'.includes(letters.text[0]) ? 'rgba' : 'xyzw';
  const places = [...letters.text].map((letter) => names.indexOf(letter));
  if (places.some((place) => place < 0 || place >= length)) {
    const own = ['xyzw', 'rgba'].map((all) => [...all.slice(0, length)].join(', ')).join(' or ');
    refuse(letters, `a ${typeNames[length]} has no ${quoted(letters.text)}. Its parts are ${own}.`);
  }
  if (places.length > 4) refuse(letters, 'a vector has at most 4 parts.');
  return places;
}
