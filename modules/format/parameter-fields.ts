/** Finds the fields that name a parameter. */
import { memoized } from '../base/memoized';
import type { AnyValues, Field, Fields } from '../fields/fields';
import type { Parameter } from '../fields/parameters';
import { FieldError, type Path } from '../fields/validate';
import { editedModules, moduleNames, stack } from '../stack/stack';
import type { PlacedSystem, System } from './effect';

const membersOf = (field: Field): Fields =>
  field.kind === 'list' ? field.item : field.kind === 'group' ? field.fields : {};

const namingFields: (fields: Fields) => [string, Field][] = memoized((fields: Fields) =>
  Object.entries(fields).filter(([, field]) => field.kind === 'parameter' || namingFields(membersOf(field)).length > 0),
);

export function checkNames(fields: Fields, values: AnyValues, at: Path, parameters: readonly Parameter[]): void {
  for (const [key, field] of namingFields(fields)) {
    const value = values[key];
    if (field.kind === 'list')
      (value as AnyValues[]).forEach((item, i) => checkNames(field.item, item, [...at, key, i], parameters));
    else if (field.kind === 'group') checkNames(field.fields, value as AnyValues, [...at, key], parameters);
    else if (field.kind === 'parameter' && value) {
      if (parameters.some(({ name, type }) => name === value && field.types.includes(type))) continue;
      const reason = `there is no ${field.types.join(' or ')} parameter named ${JSON.stringify(value)}.`;
      throw new FieldError([...at, key], reason);
    }
  }
}

/** In the modules that are on, and are not as they `were`. Throws a `FieldError`. */
export function checkParameterNames(
  { system, path }: PlacedSystem,
  parameters: readonly Parameter[],
  were?: System,
): void {
  for (const name of were ? editedModules(system, were) : moduleNames)
    if (system[name].enabled) checkNames(stack[name].fields, system[name], [...path, name], parameters);
}
