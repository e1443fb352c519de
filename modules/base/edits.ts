/** What differs between two objects of one shape. One edit asks several times, so the last two answers are kept. */
type Values = Readonly<Record<string, unknown>>;

interface Edit {
  readonly after?: object;
  readonly before?: object;
  readonly names: readonly string[];
}

const unedited: Edit = { names: [] };
let [last, earlier] = [unedited, unedited];

function note(edit: Edit): readonly string[] {
  earlier = last;
  return (last = edit).names;
}

/** The properties that are not the very same. */
export function editedNames<T extends object>(after: T, before: T): readonly (keyof T & string)[];
export function editedNames(after: Values, before: Values): readonly string[] {
  if (after === before) return unedited.names;
  if (after === last.after && before === last.before) return last.names;
  if (after === earlier.after && before === earlier.before) return earlier.names;
  return note({ after, before, names: Object.keys(after).filter((name) => after[name] !== before[name]) });
}

/** A copy with one other value, for which `editedNames` need not search. */
export function edited<T extends object>(before: T, name: string, value: unknown): T {
  const after = { ...before, [name]: value };
  note({ after, before, names: [name] });
  return after;
}
