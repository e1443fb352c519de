/** Reads and checks an effect's parameters and variants. Each check throws a `FieldError`. */
import { limits } from '../base/limits';
import { memoized } from '../base/memoized';
import type { Parameter, ParameterType, ParameterValue, Variant } from '../fields/parameters';
import {
  anyNumber,
  gradientKeys,
  isRecord,
  listOf,
  numberIn,
  oneOf,
  optional,
  prepared,
  record,
  rgba,
  type Schema,
  suchThat,
  textUpTo,
  vectorOf,
  withDefault,
} from '../fields/schema';
import { FieldError, type Path, validate } from '../fields/validate';
import type { Effect } from './effect';

export const parameterTypes = ['number', 'color', 'gradient', 'point', 'path'] as const;

const point = vectorOf(anyNumber, 3);

const valueSchemas: Record<ParameterType, Schema> = {
  number: anyNumber,
  color: rgba,
  // It also takes the form that a field gives a gradient.
  gradient: prepared((input) => (isRecord(input) ? (input.gradient ?? input) : input), gradientKeys),
  point,
  path: listOf(point, 1, limits.pathPoints),
};

export const valueSchemaOf = memoized((parameter: Parameter): Schema =>
  parameter.type === 'number' ? numberIn(parameter) : valueSchemas[parameter.type],
);

const name = textUpTo(limits.nameLength);
const anyValue = suchThat((value) => value !== undefined, 'a value');
const bound = optional(anyNumber);

/** A value's form depends on a type, so `checkParameters` sees to those. */
export const parameterShape = {
  parameters: listOf(
    record({ name, type: oneOf(parameterTypes), default: anyValue, min: bound, max: bound }),
    0,
    limits.parameters,
  ),
  variants: listOf(record({ name, values: withDefault(suchThat(isRecord, 'an object'), {}) }), 0, limits.variants),
};

interface Named {
  readonly name: string;
}

const quoted = (text: string): string => JSON.stringify(String(text).slice(0, limits.nameLength));

function indexOfName(items: readonly Named[], name: string): number {
  for (let i = 0; i < items.length; i++) if (items[i].name === name) return i;
  return items.findIndex((item) => item.name.toLowerCase() === String(name).toLowerCase());
}

/** In any letter case. */
export function findNamed<Item extends Named>(
  items: readonly Item[],
  what: 'parameter' | 'variant',
  name: string,
  at: Path,
): Item {
  const index = indexOfName(items, name);
  if (index >= 0) return items[index];
  const known = items.length > 0 ? items.map((item) => item.name).join(', ') : 'none';
  throw new FieldError(at, `there is no ${what} named ${quoted(name)}. The effect has ${known}.`);
}

function checkUnique(items: readonly Named[], index: number, what: string, at: Path): void {
  const { name } = items[index];
  if (name.trim() === '') throw new FieldError(at, `a ${what} needs a name.`);
  if (indexOfName(items.slice(0, index), name) >= 0)
    throw new FieldError(at, `more than one ${what} is named ${quoted(name)}.`);
}

function checkParameter(given: Parameter, index: number, all: readonly Parameter[]): Parameter {
  const at = (field: string): Path => ['parameters', index, field];
  const { name, type } = given;
  checkUnique(all, index, 'parameter', at('name'));
  if (!/^[a-z]\w*$/i.test(name)) {
    const rule = 'a letter, and then letters, digits and underscores';
    throw new FieldError(at('name'), `${quoted(name)} cannot be used in an expression. A name is ${rule}.`);
  }
  let declared = { name, type, default: given.default } as Parameter;
  if (given.type === 'number') {
    const { min = -limits.magnitude, max = limits.magnitude } = given;
    if (min > max) throw new FieldError(at('max'), `must be at least min, which is ${min}, found ${max}.`);
    declared = { ...declared, min, max } as Parameter;
  } else {
    const stray = ['min', 'max'].find((field) => field in given);
    if (stray) throw new FieldError(at(stray), `only a number has a range, and this is a ${type}.`);
  }
  return { ...declared, default: validate(valueSchemaOf(declared), given.default, at('default')) } as Parameter;
}

/** With each name spelt as it is declared, and in that order. */
function checkValues(parameters: readonly Parameter[], values: object, at: Path): Variant['values'] {
  const checked = new Map<Parameter, ParameterValue>();
  for (const [name, value] of Object.entries(values)) {
    const parameter = findNamed(parameters, 'parameter', name, at);
    checked.set(parameter, validate(valueSchemaOf(parameter), value, [...at, name]));
  }
  return Object.fromEntries(parameters.flatMap((each) => (checked.has(each) ? [[each.name, checked.get(each)!]] : [])));
}

/** Gives the effect with its ranges filled in and its values in their usual form. */
export function checkParameters(effect: Effect): Effect {
  if (effect.parameters.length + effect.variants.length === 0) return effect;
  const given = validate<Pick<Effect, 'parameters' | 'variants'>>(record(parameterShape), {
    parameters: effect.parameters,
    variants: effect.variants,
  });
  const parameters = given.parameters.map(checkParameter);
  const variants = given.variants.map(({ name, values }, index) => {
    checkUnique(given.variants, index, 'variant', ['variants', index, 'name']);
    return { name, values: checkValues(parameters, values, ['variants', index, 'values']) };
  });
  return { ...effect, parameters, variants };
}

export function valueIn(variant: Variant | undefined, { name, default: value }: Parameter): ParameterValue {
  return variant && Object.hasOwn(variant.values, name) ? variant.values[name] : value;
}

export interface ChosenValues {
  readonly variant?: string;
  /** These come before the variant's. Points are in the effect's space. */
  readonly values?: Readonly<Record<string, unknown>>;
}

/** The effect with the chosen values as its defaults. Its variants give what they gave before. */
export function withValues(effect: Effect, { variant: name, values = {} }: ChosenValues): Effect {
  const variant = name === undefined ? undefined : findNamed(effect.variants, 'variant', name, []);
  const chosen: Variant = { name: '', values: { ...variant?.values, ...checkValues(effect.parameters, values, []) } };
  const changed = effect.parameters.filter((parameter) => Object.hasOwn(chosen.values, parameter.name));
  if (changed.length === 0) return effect;
  const before = Object.fromEntries(changed.map((parameter) => [parameter.name, parameter.default]));
  return {
    ...effect,
    parameters: effect.parameters.map((each) => ({ ...each, default: valueIn(chosen, each) }) as Parameter),
    variants: effect.variants.map((each) => ({ ...each, values: { ...before, ...each.values } })),
  };
}
