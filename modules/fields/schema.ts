/** The validation schema of each kind of field. */
import * as z from 'zod/mini';
import { limits } from '../base/limits';
import type { Bounds, Field, Fields } from './fields';
import { gradientBlends, wrapModes } from './values';

export type Schema = z.ZodMiniType;

/** Maps any letter case of the given words to their proper spelling, and leaves other words alone. */
function respeller(words: readonly string[]): (word: string) => string {
  const spellings = new Map(words.map((word) => [word.toLowerCase(), word]));
  return (word) => spellings.get(word.toLowerCase()) ?? word;
}

function prepared(prepare: (input: unknown) => unknown, schema: Schema): Schema {
  return z.pipe(z.transform(prepare), schema);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function record(shape: Record<string, Schema>): Schema {
  const names = Object.keys(shape);
  const respell = respeller(names);
  return prepared(
    (input) => (isRecord(input) ? Object.fromEntries(Object.entries(input).map(([k, v]) => [respell(k), v])) : input),
    z.strictObject(shape, {
      error: (issue) => (issue.code === 'unrecognized_keys' ? `The fields here are ${names.join(', ')}.` : undefined),
    }),
  );
}

export function oneOf(options: readonly string[]): Schema {
  const respell = respeller(options);
  return prepared((input) => (typeof input === 'string' ? respell(input) : input), z.enum(options));
}

export function listOf(item: Schema, minLength: number, maxLength: number): Schema {
  // One entry too many is enough to refuse a list, however long it is.
  return prepared(
    (input) => (Array.isArray(input) ? input.slice(0, maxLength + 1) : input),
    z.array(item).check(z.minLength(minLength), z.maxLength(maxLength)),
  );
}

export function numberIn({ min, max }: Bounds): Schema {
  return z.number().check(z.gte(min), z.lte(max));
}

export function rangeOf(value: Schema): Schema {
  return record({ min: value, max: value });
}

const anyNumber = numberIn({ min: -limits.magnitude, max: limits.magnitude });
const share = numberIn({ min: 0, max: 1 });

/** A colour that has no alpha is opaque. */
function colorOf(channel: Schema): Schema {
  return z.pipe(
    z.tuple([channel, channel, channel, z.optional(share)]),
    z.transform(([r, g, b, a = 1]) => [r, g, b, a]),
  );
}

export const rgba = colorOf(share);

const slope = z.optional(z.union([anyNumber, oneOf(['Infinity', '-Infinity'])], 'a number or "Infinity"'));

function curveSchema(bounds: Bounds): Schema {
  const constant = numberIn(bounds);
  const signed = numberIn({
    min: -Math.max(bounds.max, limits.magnitude),
    max: Math.max(bounds.max, limits.magnitude),
  });
  const weight = z.optional(share);
  const keys = listOf(
    record({ time: anyNumber, value: signed, inSlope: slope, outSlope: slope, inWeight: weight, outWeight: weight }),
    1,
    limits.curveKeys,
  );
  const wrap = z.optional(oneOf(wrapModes));
  const options = { multiplier: z.optional(signed), preWrapMode: wrap, postWrapMode: wrap };
  return z.union(
    [
      constant,
      rangeOf(constant),
      record({ curve: keys, ...options }),
      record({ minCurve: keys, maxCurve: keys, ...options }),
    ],
    'a number, {"min", "max"}, {"curve"} or {"minCurve", "maxCurve"}',
  );
}

const gradientKeys = record({
  mode: z.optional(oneOf(gradientBlends)),
  colors: listOf(record({ time: share, color: listOf(share, 3, 3) }), 1, limits.gradientKeys),
  alphas: listOf(record({ time: share, alpha: share }), 1, limits.gradientKeys),
});

const gradientSchema = z.union(
  [
    rgba,
    rangeOf(rgba),
    record({ gradient: gradientKeys }),
    record({ minGradient: gradientKeys, maxGradient: gradientKeys }),
    record({ randomColor: gradientKeys }),
  ],
  '[r, g, b, a], {"min", "max"}, {"gradient"}, {"minGradient", "maxGradient"} or {"randomColor"}',
);

function buildSchema(field: Field): Schema {
  switch (field.kind) {
    case 'number':
      return numberIn(field);
    case 'integer':
      return z.int().check(z.gte(field.min), z.lte(field.max));
    case 'vector':
      return listOf(numberIn(field), field.default.length, field.default.length);
    case 'range':
      return prepared(
        (input) => (isRecord(input) && Object.keys(input).sort().join() === 'max,min' ? [input.min, input.max] : input),
        listOf(numberIn(field), 2, 2),
      );
    case 'color':
      return colorOf(numberIn(field));
    case 'flags':
      return z.pipe(
        listOf(oneOf(field.options), 0, field.options.length),
        z.transform((chosen) => field.options.filter((option) => (chosen as string[]).includes(option))),
      );
    case 'curve':
      return curveSchema(field);
    case 'gradient':
      return gradientSchema;
    case 'toggle':
      return z.boolean();
    case 'text':
    case 'system':
      return z.string().check(z.maxLength(limits.nameLength));
    case 'image':
    case 'model':
      return prepared(
        (input) => (typeof input === 'string' ? input.replaceAll('\\', '/') : input),
        z.string().check(z.maxLength(limits.pathLength)),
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
    Object.entries(fields).map(([name, field]) => [name, z._default(schemaOf(field), field.default)]),
  );
}
