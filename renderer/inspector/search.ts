import { createContext } from '@lit/context';
import { type AnyValues, applies, type Field, type Fields } from '../../modules/fields/fields';
import { optionTitle } from './controls/choice-menu';
import { labelOf } from './shown-fields';

/** What the inspector's search box holds, for the rows under it. */
export const searchContext = createContext<string>(Symbol('search'));

function innerFields(field: Field): Fields {
  return field.kind === 'group' ? field.fields : field.kind === 'list' ? field.item : {};
}

/** Its label and its name in a file, with those of the fields inside it. */
function wordsOf(name: string, field: Field): string {
  const inner = Object.entries(innerFields(field)).map((entry) => wordsOf(...entry));
  return [labelOf(name, field), name, ...inner].join(' ').toLowerCase();
}

function wordsIn(query: string): string[] {
  return query.toLowerCase().replaceAll('colour', 'color').match(/\S+/g) ?? [];
}

/** Whether the query asks for this very field, and not just for all that its module has. */
export function isSought(name: string, field: Field, query: string, title = ''): boolean {
  return wordsIn(query).some((word) => wordsOf(name, field).includes(word) && !title.toLowerCase().includes(word));
}

/**
 * The fields that have each word of the query in their own words or in their module's title. One that does not apply
 * is found if it is asked for, and brings along the fields that would make it apply.
 */
export function fieldsMatching(title: string, fields: Fields, values: AnyValues, query: string): Fields {
  const found = Object.entries(fields).flatMap(([name, field]) => {
    const text = `${title.toLowerCase()} ${wordsOf(name, field)}`;
    if (!wordsIn(query).every((word) => text.includes(word))) return [];
    if (applies(field, values)) return [name];
    return isSought(name, field, query, title) ? [name, ...unmet(field, values).map(([other]) => other)] : [];
  });
  return Object.fromEntries(Object.entries(fields).filter(([name]) => found.includes(name)));
}

function unmet({ when = {} }: Field, values: AnyValues): [string, readonly (string | boolean)[]][] {
  return Object.entries(when).filter(([name, wanted]) => !wanted.some((value) => value === values[name]));
}

const either = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/** Such as `Needs Shape: Cone or Cone Volume`. */
export function conditionOf(field: Field, siblings: Fields, values: AnyValues): string {
  const titleOf = (value: string | boolean): string =>
    typeof value === 'string' ? (value ? optionTitle(value) : 'None') : value ? 'on' : 'off';
  const conditions = unmet(field, values).map(
    ([name, wanted]) => `${labelOf(name, siblings[name])}: ${either.format(wanted.map(titleOf))}`,
  );
  return `Needs ${conditions.join('; ')}`;
}

/** For a list, whose entries may all lack the field that is sought: such as `An entry can have Radius`. */
export function soughtInside(field: Field, query: string): string | undefined {
  const found = Object.entries(innerFields(field)).filter((entry) => isSought(...entry, query));
  return found.length > 0 ? `An entry can have ${either.format(found.map((entry) => labelOf(...entry)))}` : undefined;
}
