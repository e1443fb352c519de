import { type AnyValues, applies, type Field, type Fields, titleCase } from '../../modules/fields/fields';

/** The fields that apply to these values, each with its label. */
export function shownFields(fields: Fields, values: AnyValues): { name: string; field: Field; label: string }[] {
  return Object.entries(fields)
    .filter(([, field]) => applies(field, values))
    .map(([name, field]) => ({ name, field, label: field.label ?? titleCase(name) }));
}
