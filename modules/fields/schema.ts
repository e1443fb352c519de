/** The validation schema of each kind of field. */
import * as v from 'valibot';
import { limits } from '../base/limits';
import type { Bounds, Field, Fields } from './fields';
import { gradientBlends, wrapModes } from './values';
import { complaint, explain, type Issue, isUnknownField, type Schema } from './validate';

export type { Schema };

/** Maps any letter case of the given words to their proper spelling, and leaves other words alone. */
function respeller(words: readonly string[]): (word: string) => string {
  const spellings = new Map(words.map((word) => [word.toLowerCase(), word]));
  return (word) => spellings.get(word.toLowerCase()) ?? word;
}

type Message = ReturnType<typeof complaint> | string;

// These two stand in for a dozen of Valibot's own, each of which a game would download. The JSON Schema reads `facts`.
function kind(facts: object, test: (value: unknown) => boolean, message: Message): Schema {
  return Object.assign(v.custom(test, message), facts);
}

function rule<T>(facts: object, test: (value: T) => boolean, message: Message): v.GenericValidation<unknown> {
  return Object.assign(v.check(test as (value: unknown) => boolean, message), facts);
}

const ofType = (type: string, message: Message): Schema => kind({ type }, (value) => typeof value === type, message);

const noLongerThan = (limit: number, message: string): v.GenericValidation<unknown> =>
  rule<unknown[]>({ type: 'max_length', limit }, ({ length }) => length <= limit, message);

/** Changes the input before a schema sees it. */
export function prepared(prepare: (input: unknown) => unknown, schema: Schema): Schema {
  const { quick } = schema;
  return quickly(v.pipe(v.unknown(), v.transform(prepare), schema), quick && ((value) => quick(prepare(value))));
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** `what` is for messages, such as "a node". */
export function suchThat(test: (value: unknown) => boolean, what: string): Schema {
  return v.custom(test, complaint(`expected ${what};`));
}

export function optional(schema: Schema): Schema {
  return v.optional(schema);
}

/** The default is taken on trust, and each use gets a shallow copy. */
export function withDefault(schema: Schema, defaultValue: unknown): Schema {
  const copy = (): unknown =>
    Array.isArray(defaultValue) ? [...defaultValue] : isRecord(defaultValue) ? { ...defaultValue } : defaultValue;
  return Object.assign(
    v.pipe(
      v.optional(schema),
      v.transform((value) => value ?? copy()),
    ),
    { defaultValue },
  );
}

export function record(shape: Record<string, Schema>): Schema {
  const names = Object.keys(shape);
  const respell = respeller(names);
  // Their schemas see that these are missing, and so give a default or say what was expected.
  const visited = names.filter((name) => shape[name].type !== 'optional' || 'defaultValue' in shape[name]);
  return v.pipe(
    v.custom<object>(isRecord, complaint('expected an object,')),
    v.transform((input) => {
      const respelt: Record<string, unknown> = Object.create(null);
      for (const name of visited) respelt[name] = undefined;
      for (const [name, value] of Object.entries(input)) respelt[respell(name)] = value;
      return respelt;
    }),
    v.strictObject(shape, `unknown field. The fields here are ${names.join(', ')}.`),
  );
}

/** How many names keep a value from being this form. One of another type cannot be it at all. */
function misfit(issues: readonly Issue[], input: unknown, form: Schema): number {
  if (issues.some(({ kind, path }) => kind === 'schema' && !path)) return Infinity;
  const ofFields = issues.filter(({ path }) => path?.length === 1);
  const missing = ofFields.filter((issue) => issue.input === undefined).length;
  if (!ofFields.some(isUnknownField)) return missing;
  // Valibot reports only the first unknown name.
  const known = Object.keys((form as unknown as { pipe: { entries: object }[] }).pipe[2].entries);
  return missing + 2 * Object.keys(input as object).filter((name) => !known.includes(respeller(known)(name))).length;
}

/** Takes the first form that fits. If none does, it gives the complaint of the closest. */
export function anyOf(forms: readonly Schema[], what: string): Schema {
  const choose = v.rawTransform(({ dataset: { value }, addIssue }) => {
    const failures: (readonly Issue[])[] = [];
    for (const form of forms) {
      const { issues, output } = v.safeParse(form, value);
      if (!issues) return output;
      failures.push(issues);
    }
    const misfits = failures.map((issues, i) => misfit(issues, value, forms[i]));
    const least = Math.min(...misfits);
    if (least === Infinity) return addIssue({ message: complaint(`expected ${what};`) });
    const closest = failures[misfits.indexOf(least)];
    const { path, reason } = explain(closest);
    const keys = path.map((key) => ({ key })) as Issue['path'];
    addIssue({ message: reason, path: keys, expected: closest.some(isUnknownField) ? 'never' : undefined });
  });
  return quickly(Object.assign(v.pipe(v.unknown(), choose), { forms }), forms[0].quick);
}

export function oneOf(options: readonly string[]): Schema {
  const respell = respeller(options);
  return prepared(
    (input) => (typeof input === 'string' ? respell(input) : input),
    kind(
      { type: 'picklist', options },
      (word) => options.includes(word as string),
      complaint(`expected one of ${options.join(', ')};`),
    ),
  );
}

export function exactly(value: string | number | boolean): Schema {
  return kind({ type: 'literal', literal: value }, (given) => given === value, complaint(`expected one of ${value};`));
}

export function listOf(item: Schema, minLength: number, maxLength: number): Schema {
  // One entry too many is enough to refuse a list, however long it is.
  const schema = prepared(
    (input) => (Array.isArray(input) ? input.slice(0, maxLength + 1) : input),
    v.pipe(
      v.array(item, complaint('expected a list,')) as Schema,
      rule<unknown[]>(
        { type: 'min_length', limit: minLength },
        ({ length }) => length >= minLength,
        `needs at least ${minLength} ${minLength === 1 ? 'entry' : 'entries'}.`,
      ),
      noLongerThan(maxLength, `has more than the limit of ${maxLength} entries.`),
    ),
  );
  return quickly(schema, item.quick && quickList(Array<Schema>(minLength).fill(item)));
}

export function textUpTo(length: number): Schema {
  return v.pipe(
    ofType('string', complaint('expected text,')),
    noLongerThan(length, `is longer than the limit of ${length} characters.`),
  );
}

export const toggle: Schema = ofType('boolean', complaint('expected true or false,'));

const notNumber = complaint('expected a number,');

export function numberIn({ min, max }: Bounds, isWhole = false): Schema {
  const isOfKind = isWhole ? Number.isInteger : Number.isFinite;
  const schema = v.pipe(
    kind({ type: 'number' }, (value) => typeof value === 'number' && !Number.isNaN(value), notNumber),
    rule(
      { type: isWhole ? 'integer' : 'finite' },
      isOfKind,
      isWhole ? complaint('expected a whole number,') : notNumber,
    ),
    rule<number>({ type: 'min_value', limit: min }, (value) => value >= min, complaint(`must be at least ${min},`)),
    rule<number>({ type: 'max_value', limit: max }, (value) => value <= max, complaint(`must be at most ${max},`)),
  );
  return quickly(schema, (value) =>
    isOfKind(value) && (value as number) >= min && (value as number) <= max ? value : undefined,
  );
}

/** It is not enumerable, or a pipe that starts with the schema would copy it. */
function quickly(schema: Schema, quick: Schema['quick']): Schema {
  return Object.defineProperty(schema, 'quick', { value: quick, configurable: true });
}

/** The quick way for a list with so many entries. */
function quickList(items: readonly Schema[]): Schema['quick'] {
  return (value) => {
    if (!Array.isArray(value) || value.length !== items.length) return undefined;
    for (let i = 0; i < items.length; i++)
      if (items[i].quick?.(value[i]) !== value[i] || value[i] === undefined) return undefined;
    return value.slice();
  };
}

export function rangeOf(value: Schema): Schema {
  return record({ min: value, max: value });
}

type Parts = Partial<Record<'x' | 'y' | 'z' | 'r' | 'g' | 'b' | 'a', unknown>>;

/** It takes an engine's vector too. A quaternion is left to be refused, since its parts are no angles. */
export function vectorOf(part: Schema, length: number): Schema {
  const toList = (value: unknown): unknown => {
    if (!isRecord(value) || !('x' in value) || 'w' in value) return value;
    const { x, y, z }: Parts = value;
    return z === undefined ? [x, y] : [x, y, z];
  };
  return prepared(toList, listOf(part, length, length));
}

type ThreeColor = { getRGB?(into: object, colorSpace: string): Parts };

/** Makes a schema take an engine's colour too. */
function orColorObject(schema: Schema, hasAlpha: boolean): Schema {
  const toList = (value: unknown): unknown => {
    if (!isRecord(value) || !('r' in value)) return value;
    // A colour of three.js is linear.
    const { r, g, b, a = 1 }: Parts = (value as ThreeColor).getRGB?.({}, 'srgb') ?? value;
    return hasAlpha ? [r, g, b, a] : [r, g, b];
  };
  return prepared(toList, schema);
}

export const anyNumber = numberIn({ min: -limits.magnitude, max: limits.magnitude });
const share = numberIn({ min: 0, max: 1 });

/** A colour that has no alpha is opaque. */
function colorOf(channel: Schema): Schema {
  const schema = v.pipe(
    listOf(v.unknown(), 3, 4),
    v.tuple([channel, channel, channel, optional(share)]),
    v.transform(([r, g, b, a = 1]) => [r, g, b, a]),
  );
  return orColorObject(quickly(schema, quickList([channel, channel, channel, share])), true);
}

export const rgba = colorOf(share);

const slope = optional(anyOf([anyNumber, oneOf(['Infinity', '-Infinity'])], 'a number or "Infinity"'));

/** Only its effect can say whether the text is sound, and names the column where it grows too long. */
const sourceText = ofType('string', complaint('expected text,'));
const expression = record({ expression: sourceText });

function curveSchema(bounds: Bounds): Schema {
  const constant = numberIn(bounds);
  const signed = numberIn({
    min: -Math.max(bounds.max, limits.magnitude),
    max: Math.max(bounds.max, limits.magnitude),
  });
  const weight = optional(share);
  const keys = listOf(
    record({ time: anyNumber, value: signed, inSlope: slope, outSlope: slope, inWeight: weight, outWeight: weight }),
    1,
    limits.curveKeys,
  );
  const wrap = optional(oneOf(wrapModes));
  const options = { multiplier: optional(signed), preWrapMode: wrap, postWrapMode: wrap };
  return anyOf(
    [
      constant,
      rangeOf(constant),
      record({ curve: keys, ...options }),
      record({ minCurve: keys, maxCurve: keys, ...options }),
      expression,
    ],
    'a number, {"min", "max"}, {"curve"}, {"minCurve", "maxCurve"} or {"expression"}',
  );
}

const gradientKeysOf = (channel: Schema): Schema =>
  record({
    mode: optional(oneOf(gradientBlends)),
    colors: listOf(record({ time: share, color: orColorObject(listOf(channel, 3, 3), false) }), 1, limits.gradientKeys),
    alphas: listOf(record({ time: share, alpha: share }), 1, limits.gradientKeys),
  });

export const gradientKeys = gradientKeysOf(share);

function gradientSchemaOf(color: Schema, keys: Schema): Schema {
  return anyOf(
    [
      color,
      rangeOf(color),
      record({ gradient: keys }),
      record({ minGradient: keys, maxGradient: keys }),
      record({ randomColor: keys }),
      expression,
    ],
    '[r, g, b, a], {"min", "max"}, {"gradient"}, {"minGradient", "maxGradient"}, {"randomColor"} or {"expression"}',
  );
}

const gradientSchema = gradientSchemaOf(rgba, gradientKeys);

function isShortJson(value: unknown): boolean {
  try {
    return JSON.stringify(value).length <= limits.pathLength;
  } catch {
    return false;
  }
}

function buildSchema(field: Field): Schema {
  switch (field.kind) {
    case 'number':
      return numberIn(field);
    case 'integer':
      return numberIn(field, true);
    case 'vector':
      return vectorOf(numberIn(field), field.default.length);
    case 'range':
      return prepared(
        (input) => (isRecord(input) && Object.keys(input).sort().join() === 'max,min' ? [input.min, input.max] : input),
        listOf(numberIn(field), 2, 2),
      );
    case 'color':
      return anyOf([colorOf(numberIn(field)), expression], '[r, g, b, a] or {"expression"}');
    case 'flags':
      return v.pipe(
        listOf(oneOf(field.options), 0, field.options.length),
        v.transform((chosen) => field.options.filter((option) => (chosen as string[]).includes(option))),
      );
    case 'curve':
      return curveSchema(field);
    case 'gradient': {
      const channel = field.max && numberIn({ min: 0, max: field.max });
      return channel ? gradientSchemaOf(colorOf(channel), gradientKeysOf(channel)) : gradientSchema;
    }
    case 'script':
      return sourceText;
    case 'toggle':
      return toggle;
    case 'text':
    case 'system':
    case 'parameter':
      return textUpTo(limits.nameLength);
    case 'data':
      return suchThat(isShortJson, `JSON of up to ${limits.pathLength} characters`);
    case 'image':
    case 'model':
      return prepared(
        (input) => (typeof input === 'string' ? input.replaceAll('\\', '/') : input),
        textUpTo(limits.pathLength),
      );
    case 'choice':
      return oneOf(field.options);
    case 'list':
      return listOf(record(shapeOf(field.item)), 0, field.maxLength);
    case 'group':
      return record(shapeOf(field.fields));
  }
}

const schemas = new WeakMap<Field, Schema>();

export function schemaOf(field: Field): Schema {
  if (!schemas.has(field)) schemas.set(field, buildSchema(field));
  return schemas.get(field)!;
}

/** A missing field takes its default. */
export function shapeOf(fields: Fields): Record<string, Schema> {
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [name, withDefault(schemaOf(field), field.default)]),
  );
}
