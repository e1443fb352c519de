import type { Fields } from '../fields/fields';

/** All the fields of a list's entries. Functions of a union's members can only be called with their intersection. */
export type FieldsOf<List extends Record<string, { readonly fields: Fields }>> = {
  [Name in keyof List]: (fields: List[Name]['fields']) => void;
}[keyof List] extends (fields: infer All) => void
  ? { readonly [Name in keyof All]: All[Name] }
  : never;

export function joinedFields(entries: readonly { readonly fields: Fields }[]): Fields {
  return Object.assign({}, ...entries.map(({ fields }) => fields));
}
