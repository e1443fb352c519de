/** The validation schema of each kind of field. */
import { limits } from '../base/limits';
import { memoized } from '../base/memoized';
import { editorOnly } from './editor-only';
import type { Bounds, Field, Fields } from './fields';
import { gradientBlends, wrapModes } from './values';
import {
  checkPart,
  complaint,
  firstOf,
  type Issue,
  issues,
  type Json,
  type Message,
  refuse,
  type Schema,
} from './validate';

export type { Schema };

/** Maps any letter case of the given words to their proper spelling, and leaves other words alone. */
function respeller(words: readonly string[]): (word: string) => string {
  const spellings = new Map(words.map((word) => [word.toLowerCase(), word]));
  return (word) => spellings.get(word.toLowerCase()) ?? word;
}

/** Takes the values that pass a test, as they are. */
function kind(test: (value: unknown) => boolean, message: Message, json?: Json): Schema {
  return {
    check: (value) => (test(value) ? value : refuse(value, message, 'type')),
    json: editorOnly(() => json ?? {}),
  };
}

/** Changes the input before a schema sees it. */
export function prepared(prepare: (input: unknown) => unknown, schema: Schema): Schema {
  return { check: (value) => schema.check(prepare(value)), json: editorOnly(schema.json) };
}

/** Goes on with the output of a schema, if that has found nothing wrong. */
function followed<T>(schema: Schema, next: (output: T) => unknown, json?: Schema['json']): Schema {
  return {
    check(value) {
      const before = issues.length;
      const output = schema.check(value);
      return issues.length > before ? undefined : next(output as T);
    },
    json: editorOnly((describe) => ({ ...schema.json!(describe), ...json?.(describe) })),
  };
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const anything: Schema = kind(() => true, '');

/** `what` is for messages, such as "a node". */
export function suchThat(test: (value: unknown) => boolean, what: string): Schema {
  return kind(test, complaint(`expected ${what};`));
}

export function optional(schema: Schema): Schema {
  return {
    check: (value) => (value === undefined ? value : schema.check(value)),
    json: editorOnly(({ refer }) => refer(schema)),
    isOptional: editorOnly(true),
  };
}

/** The default is taken on trust, and each use gets a shallow copy. */
export function withDefault(schema: Schema, defaultValue: unknown): Schema {
  const copy = (): unknown =>
    Array.isArray(defaultValue) ? [...defaultValue] : isRecord(defaultValue) ? { ...defaultValue } : defaultValue;
  return {
    check: (value) => (value === undefined ? value : schema.check(value)) ?? copy(),
    // A group's default is those of its fields.
    json: editorOnly(({ refer }) => ({ ...(!isRecord(defaultValue) && { default: defaultValue }), ...refer(schema) })),
    isOptional: editorOnly(true),
  };
}

/** For a schema that holds itself. */
export function recursive(get: () => Schema): Schema {
  return { check: (value) => get().check(value), json: editorOnly(({ define }) => define(get())) };
}

export function record(shape: Record<string, Schema>): Schema {
  const names = Object.keys(shape);
  const respell = respeller(names);
  const unknown = (): string => `unknown field. The fields here are ${names.join(', ')}.`;
  return {
    check(input) {
      if (!isRecord(input)) return refuse(input, complaint('expected an object,'), 'type');
      const given = new Map(Object.entries(input).map(([name, value]) => [respell(name), value]));
      const output: Record<string, unknown> = {};
      for (const name of names) {
        const value = checkPart(shape[name], given.get(name), name);
        if (given.delete(name) || value !== undefined) output[name] = value;
      }
      for (const name of given.keys()) refuse(name, unknown, 'name', [name]);
      return output;
    },
    json: editorOnly(({ refer }) => {
      const required = names.filter((name) => !shape[name].isOptional);
      const properties = Object.fromEntries(names.map((name) => [name, refer(shape[name])]));
      return { type: 'object', properties, ...(required.length > 0 && { required }), additionalProperties: false };
    }),
  };
}

/** How far the names of a value are from those of a form. One of another type cannot be it at all. */
function misfit(found: readonly Issue[]): number {
  const weightOf = ({ path: { length }, cause, input }: Issue): number =>
    length === 0 && cause === 'type' ? Infinity : length !== 1 ? 0 : cause === 'name' ? 2 : Number(input === undefined);
  return found.reduce((sum, issue) => sum + weightOf(issue), 0);
}

/** Takes the first form that fits. If none does, it gives the complaint of the closest. */
export function anyOf(forms: readonly Schema[], what: string): Schema {
  return {
    check(value) {
      const before = issues.length;
      let [closest, least] = [undefined as Issue | undefined, Infinity];
      for (let i = 0; i < forms.length; i++) {
        const output = forms[i].check(value);
        if (issues.length === before) return output;
        const found = issues.splice(before);
        if (misfit(found) < least) [closest, least] = [firstOf(found), misfit(found)];
      }
      if (closest) issues.push(closest);
      else refuse(value, complaint(`expected ${what};`));
      return undefined;
    },
    json: editorOnly(({ refer }) => ({ anyOf: forms.map(refer) })),
  };
}

export function oneOf(options: readonly string[]): Schema {
  const respell = respeller(options);
  return prepared(
    (input) => (typeof input === 'string' ? respell(input) : input),
    kind(
      (word) => options.includes(word as string),
      complaint(`expected one of ${options.join(', ')};`),
      editorOnly({ type: 'string', enum: options }),
    ),
  );
}

export function exactly(value: string | number | boolean): Schema {
  return kind((given) => given === value, complaint(`expected one of ${value};`), editorOnly({ const: value }));
}

export function listOf(item: Schema, minLength = 0, maxLength = Infinity): Schema {
  return {
    check(input) {
      if (!Array.isArray(input)) return refuse(input, complaint('expected a list,'), 'type');
      // One entry too many is enough to refuse a list, however long it is.
      const list: unknown[] = input.slice(0, maxLength + 1);
      for (let i = 0; i < list.length; i++) list[i] = checkPart(item, list[i], i);
      if (list.length < minLength)
        refuse(list, `needs at least ${minLength} ${minLength === 1 ? 'entry' : 'entries'}.`);
      if (list.length > maxLength) refuse(list, `has more than the limit of ${maxLength} entries.`);
      return list;
    },
    json: editorOnly(({ refer }) => ({
      type: 'array',
      items: refer(item),
      ...(maxLength < Infinity && { minItems: minLength, maxItems: maxLength }),
    })),
  };
}

export const anyText = kind(
  (value) => typeof value === 'string',
  complaint('expected text,'),
  editorOnly({ type: 'string' }),
);

export function textUpTo(length: number): Schema {
  return followed(
    anyText,
    (text: string) => (text.length > length ? refuse(text, `is longer than the limit of ${length} characters.`) : text),
    editorOnly(() => ({ maxLength: length })),
  );
}

export const toggle: Schema = kind(
  (value) => typeof value === 'boolean',
  complaint('expected true or false,'),
  editorOnly({ type: 'boolean' }),
);

const notNumber = complaint('expected a number,');

export function numberIn({ min, max }: Bounds, isWhole = false): Schema {
  return {
    check(value) {
      if (typeof value !== 'number' || Number.isNaN(value)) return refuse(value, notNumber, 'type');
      if (isWhole && !Number.isInteger(value)) return refuse(value, complaint('expected a whole number,'));
      if (!Number.isFinite(value)) return refuse(value, notNumber);
      if (value < min) return refuse(value, complaint(`must be at least ${min},`));
      return value > max ? refuse(value, complaint(`must be at most ${max},`)) : value;
    },
    json: editorOnly(() => ({ type: isWhole ? 'integer' : 'number', minimum: min, maximum: max })),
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
  const parts = [channel, channel, channel, optional(share)];
  const checkParts = (list: unknown[]): unknown[] => {
    for (let i = 0; i < 4; i++) list[i] = checkPart(parts[i], list[i], i) ?? 1;
    return list;
  };
  const json = editorOnly<Schema['json']>(({ refer }) => ({ prefixItems: parts.map(refer) }));
  return orColorObject(followed(listOf(anything, 3, 4), checkParts, json), true);
}

export const rgba = colorOf(share);

const slope = optional(anyOf([anyNumber, oneOf(['Infinity', '-Infinity'])], 'a number or "Infinity"'));

/** Only its effect can say whether the text is sound, and names the column where it grows too long. */
const expression = record({ expression: anyText });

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
      return followed(listOf(oneOf(field.options), 0, field.options.length), (chosen: string[]) =>
        field.options.filter((option) => chosen.includes(option)),
      );
    case 'curve':
      return curveSchema(field);
    case 'gradient': {
      const channel = field.max && numberIn({ min: 0, max: field.max });
      return channel ? gradientSchemaOf(colorOf(channel), gradientKeysOf(channel)) : gradientSchema;
    }
    case 'script':
      return anyText;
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

export const schemaOf: (field: Field) => Schema = memoized(buildSchema);

/** A missing field takes its default. */
export function shapeOf(fields: Fields): Record<string, Schema> {
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [name, withDefault(schemaOf(field), field.default)]),
  );
}
