import type { Fields } from '../../fields/fields';
import { schemaOf } from '../../fields/schema';
import { validate } from '../../fields/validate';

/** Instances share their values with the prefab, so a part of one must not be changed in place. */
function frozenCopy(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return Object.freeze(value.map(frozenCopy));
  return Object.freeze(Object.fromEntries(Object.entries(value).map(([name, part]) => [name, frozenCopy(part)])));
}

/** A property for each field, which checks what is assigned to it. Errors name the field under `owner`. */
export function liveFields(
  fields: Fields,
  owner: string,
  read: (name: string) => unknown,
  write: (name: string, value: unknown) => void,
  fixed?: string,
): object {
  const accessors = Object.entries(fields).map(([name, field]): [string, PropertyDescriptor] => [
    name,
    {
      enumerable: true,
      get: () => frozenCopy(read(name)),
      set: name === fixed ? undefined : (value) => write(name, validate(schemaOf(field), value, [owner, name])),
    },
  ]);
  // Sealed, so that assigning to a misspelt field throws.
  return Object.seal(Object.defineProperties({}, Object.fromEntries(accessors)));
}
