/** Settings that between them use every field of a declaration, so that a new field is tested without being listed. */
import type { Field, Fields } from '../../modules/fields/fields';

type Settings = Record<string, unknown>;

const sizeOf = (settings: Settings) => Object.keys(settings).length;

/** Every option, or one value that is not the default. */
function valuesOf(field: Field, image: string): unknown[] {
  switch (field.kind) {
    case 'choice':
      return [...field.options];
    case 'toggle':
      return [false, true];
    case 'number':
    case 'curve':
      return typeof field.default === 'number' ? [field.default / 2 || 0.2] : [];
    case 'vector':
      return [field.default.map((part) => Math.min(part + 0.25, field.max))];
    case 'image':
      return [image];
    case 'group':
      // A group is off while its amount is 0.
      return casesOf(field.fields, image).map((own) => ({ ...own, ...('amount' in field.fields && { amount: 0.4 }) }));
    default:
      return [];
  }
}

/** As few as will do: a value joins the emptiest case in which its field is free and can apply. */
export function casesOf(fields: Fields, image = ''): Settings[] {
  const cases: Settings[] = [];
  for (const [name, field] of Object.entries(fields)) {
    const conditions = Object.entries(field.when ?? {});
    const fits = (settings: Settings) =>
      !(name in settings) &&
      conditions.every(([other, allowed]) => !(other in settings) || allowed.includes(settings[other] as string));
    for (const value of valuesOf(field, image)) {
      const settings = cases.filter(fits).sort((a, b) => sizeOf(a) - sizeOf(b))[0] ?? cases[cases.push({}) - 1];
      for (const [other, [first]] of conditions) settings[other] ??= first;
      settings[name] = value;
    }
  }
  return cases;
}
