/** Edits of an effect's parameters and variants. Each gives a new effect, or throws a `FieldError`. */
import { renameIn } from '../../modules/fields/expressions/rename';
import { reservedNames } from '../../modules/fields/expressions/variables';
import type {
  Parameter,
  ParameterType,
  ParameterValue,
  ParameterValues,
  Variant,
} from '../../modules/fields/parameters';
import { FieldError } from '../../modules/fields/validate';
import type { Effect } from '../../modules/format/effect';
import { checkParameters, findNamed } from '../../modules/format/parameters';
import { type ParameterUse, usesOf } from './parameter-uses';
import { withValue } from './paths';

const starts: { [Type in ParameterType]: { name: string; value: ParameterValues[Type] } } = {
  number: { name: 'amount', value: 0.5 },
  color: { name: 'tint', value: [1, 0.6, 0.2, 1] },
  gradient: {
    name: 'palette',
    value: {
      colors: [
        { time: 0, color: [1, 0.9, 0.5] },
        { time: 1, color: [0.9, 0.2, 0.05] },
      ],
      alphas: [
        { time: 0, alpha: 1 },
        { time: 1, alpha: 0 },
      ],
    },
  },
  point: { name: 'target', value: [1, 1, 0] },
  path: {
    name: 'route',
    value: [
      [-0.5, 1.5, 0],
      [-1, 0.75, 0],
      [-1.5, 1.5, 0],
    ],
  },
};

function freeName(wanted: string, taken: readonly { name: string }[]): string {
  const isTaken = (name: string): boolean =>
    reservedNames.includes(name) || taken.some((each) => each.name.toLowerCase() === name.toLowerCase());
  let name = wanted;
  for (let count = 2; isTaken(name); count++) name = `${wanted}${count}`;
  return name;
}

/** A number's range holds its value, with room to go higher. */
export function addParameter(
  effect: Effect,
  type: ParameterType,
  value?: ParameterValue,
  wanted = starts[type].name,
): { effect: Effect; name: string } {
  const name = freeName(wanted, effect.parameters);
  // A new point does not hide behind an earlier one.
  const earlier = effect.parameters.filter((each) => each.type === 'point').length;
  const start = value ?? (type === 'point' ? [1, 1 + earlier / 2, 0] : starts[type].value);
  const range = typeof start === 'number' && { min: Math.min(0, 2 * start), max: Math.max(1, 2 * start) };
  const parameter = { name, type, default: start, ...range } as Parameter;
  return { effect: checkParameters({ ...effect, parameters: [...effect.parameters, parameter] }), name };
}

const named = (effect: Effect, name: string): Parameter => findNamed(effect.parameters, 'parameter', name, []);

function withParameter(effect: Effect, name: string, change: Partial<Parameter>): Effect {
  const parameters = effect.parameters.map((each) =>
    each.name === name ? ({ ...each, ...change } as Parameter) : each,
  );
  return { ...effect, parameters };
}

/** Changes what each variant has for a parameter. `undefined` stands for nothing. */
function withVariantValues(
  effect: Effect,
  name: string,
  change: (value: ParameterValue | undefined, variant: Variant) => ParameterValue | undefined,
  newName = name,
): Effect {
  const variants = effect.variants.map((variant) => {
    const values = new Map(Object.entries(variant.values));
    const value = change(values.get(name), variant);
    values.delete(name);
    if (value !== undefined) values.set(newName, value);
    return { ...variant, values: Object.fromEntries(values) };
  });
  return { ...effect, variants };
}

/** The default, or a variant's value. With none, the variant goes back to the default. */
export function setValue(effect: Effect, name: string, value: ParameterValue | undefined, variant?: string): Effect {
  if (variant === undefined) return withParameter(effect, name, { default: value } as Partial<Parameter>);
  return withVariantValues(effect, name, (old, each) => (each.name === variant ? value : old));
}

/** The default and the variants' values are brought within it. */
export function setRange(effect: Effect, name: string, min: number, max: number): Effect {
  if (min > max) throw new FieldError([], `the range cannot end at ${max}, below its start at ${min}.`);
  const within = (value: unknown): number => Math.min(Math.max(value as number, min), max);
  const ranged = withParameter(effect, name, { min, max, default: within(named(effect, name).default) });
  return checkParameters(withVariantValues(ranged, name, (old) => (old === undefined ? old : within(old))));
}

/** The new name follows into variants, fields, expressions and scripts. */
export function renameParameter(effect: Effect, from: string, to: string): Effect {
  if (reservedNames.includes(to)) throw new FieldError([], `"${to}" has a meaning of its own in expressions.`);
  const declared = checkParameters(
    withVariantValues(withParameter(effect, from, { name: to }), from, (old) => old, to),
  );
  return usesOf(effect, from).reduce(
    (next, { textPath, text }) => withValue(next, textPath, renameIn(text, from, to)),
    declared,
  );
}

/** What stands in a field, or in its text, once the parameter has gone. */
function withoutUse(effect: Effect, parameter: Parameter, { field, path, textPath, text }: ParameterUse): Effect {
  const { name, type, default: value } = parameter;
  if (field.kind === 'parameter') return withValue(effect, path, '');
  const isBound = text.trim() === name;
  if (isBound && field.kind === 'curve' && type === 'number')
    return withValue(effect, path, Math.min(Math.max(value, field.min), field.max));
  if (isBound && type === 'color' && ['color', 'gradient'].includes(field.kind)) return withValue(effect, path, value);
  if (isBound && type === 'gradient' && field.kind === 'gradient') return withValue(effect, path, { gradient: value });
  if (type !== 'number' && type !== 'color') throw new FieldError(path, `its text needs the ${type} "${name}".`);
  const literal = type === 'color' ? `vec4(${value.join(', ')})` : value < 0 ? `(${value})` : `${value}`;
  return withValue(effect, textPath, renameIn(text, name, literal));
}

/** What read it keeps its default, and a field that named it becomes empty. */
export function deleteParameter(effect: Effect, name: string): Effect {
  const parameter = named(effect, name);
  const unused = usesOf(effect, name).reduce((next, use) => withoutUse(next, parameter, use), effect);
  const parameters = effect.parameters.filter((each) => each !== parameter);
  return withVariantValues({ ...unused, parameters }, name, () => undefined);
}

/** It starts with the values of `like`. */
export function addVariant(effect: Effect, like?: Variant): Effect {
  const variant = { name: freeName('variant', effect.variants), values: like?.values ?? {} };
  return { ...effect, variants: [...effect.variants, variant] };
}

export function renameVariant(effect: Effect, from: string, to: string): Effect {
  return { ...effect, variants: effect.variants.map((each) => (each.name === from ? { ...each, name: to } : each)) };
}

export function deleteVariant(effect: Effect, name: string): Effect {
  return { ...effect, variants: effect.variants.filter((each) => each.name !== name) };
}
