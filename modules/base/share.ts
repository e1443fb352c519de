import { memoized } from './memoized';

export interface Share {
  /** Call it once. The last user frees the value. */
  release(): void;
  /** Those who come later make another. */
  forget(): void;
}

interface Entry {
  readonly files: readonly Uint8Array[];
  readonly value: unknown;
  free(): void;
  users: number;
}

const entriesOf = memoized<WeakKey, Map<string, Entry[]>>(() => new Map());

const isSame = (a: Uint8Array, b: Uint8Array): boolean => a === b || a.every((byte, i) => byte === b[i]);

/**
 * One value for all who ask an `owner` for the same `kind`, made of files with the same bytes. Only the first makes it,
 * and a promise that rejects is forgotten. A promise's value is freed as soon as it is there.
 */
export function share<Value>(
  owner: WeakKey,
  kind: string,
  files: readonly Uint8Array[],
  make: () => Value,
  free?: (value: Awaited<Value>) => void,
): Share & { readonly value: Value } {
  const [entries, key] = [entriesOf(owner), `${files.map(({ length }) => length)} ${kind}`];
  const alike = entries.get(key) ?? [];
  const entry: Entry = alike.find((each) => each.files.every((file, i) => isSame(file, files[i]))) ?? {
    files,
    value: make(),
    free: () => {},
    users: 0,
  };
  const forget = (): void => {
    const others = entries.get(key)?.filter((each) => each !== entry);
    if (others?.length) entries.set(key, others);
    else entries.delete(key);
  };
  const settle = (value: unknown): void => {
    entry.free = () => free?.(value as Awaited<Value>);
    if (entry.users === 0) entry.free();
  };
  if (entry.users++ === 0) {
    entries.set(key, [...alike, entry]);
    if (entry.value instanceof Promise) entry.value.then(settle, forget);
    else settle(entry.value);
  }
  const release = (): void => {
    if (--entry.users > 0) return;
    forget();
    entry.free();
  };
  return { value: entry.value as Value, release, forget };
}
