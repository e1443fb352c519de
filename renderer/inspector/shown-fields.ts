import { type AnyValues, applies, type Field, type Fields, titleCase } from '../../modules/fields/fields';

export function labelOf(name: string, field?: Field): string {
  return field?.label ?? titleCase(name);
}

/** The fields that apply to these values, each with its label. */
export function shownFields(fields: Fields, values: AnyValues): { name: string; field: Field; label: string }[] {
  return Object.entries(fields)
    .filter(([, field]) => applies(field, values))
    .map(([name, field]) => ({ name, field, label: labelOf(name, field) }));
}
