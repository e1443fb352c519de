import type { AnyValues, Field, Fields } from '../../modules/fields/fields';
import { titleCase } from '../../modules/fields/fields';
import type { Module } from '../../modules/stack/module';
import { shownFields } from './shown-fields';

/** Its label and its name in a file, with those of the fields inside it. */
function wordsOf(name: string, field: Field): string {
  const inner = field.kind === 'group' ? field.fields : field.kind === 'list' ? field.item : {};
  return [field.label ?? titleCase(name), name, ...Object.entries(inner).map((entry) => wordsOf(...entry))].join(' ');
}

/** The fields that apply, and that have each word of the query in their own words or their module's title. */
export function fieldsMatching({ title, fields }: Module, values: AnyValues, query: string): Fields {
  const words = query.toLowerCase().replaceAll('colour', 'color').split(/\s+/);
  const found = shownFields(fields, values).filter(({ name, field }) => {
    const text = `${title} ${wordsOf(name, field)}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  return Object.fromEntries(found.map(({ name, field }) => [name, field]));
}
