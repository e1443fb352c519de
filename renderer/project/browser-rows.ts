/** What the browser shows of a folder, as rows of known kinds, and how the keys move among them. */
import { basename, dirname, extname, join } from 'pathe';
import { type FileKind, kindOfFile } from '../../modules/format/file-kinds';
import type { FolderContents } from '../../modules/protocol/folder-api';

export interface Row {
  /** The open folder itself is the empty name. */
  readonly folder: string;
  /** A heading has its folder's name alone. */
  readonly names: readonly string[];
  readonly heading?: { readonly count: number; readonly isFolded: boolean };
}

export interface Filter {
  readonly search: string;
  readonly kind?: FileKind;
  readonly folded: ReadonlySet<string>;
}

const { compare } = new Intl.Collator(undefined, { numeric: true });
const kinds: (FileKind | undefined)[] = ['effect', 'image', 'model'];
const plain = (text: string): string => text.normalize().toLowerCase();

export const folderOf = (name: string): string => name.slice(0, Math.max(name.lastIndexOf('/'), 0));

/** Each word has to be somewhere in a file's path. A search looks into folded folders too. */
export function rowsOf({ files, folders }: FolderContents, { search, kind, folded }: Filter, columns: number): Row[] {
  const words = plain(search).split(/\s+/).filter(Boolean);
  const isNarrowed = words.length > 0 || kind !== undefined;
  const held = new Map(['', ...folders].map((folder) => [folder, kinds.map((): string[] => [])]));
  for (const { name } of files) {
    const [own, text] = [kindOfFile(name), plain(name)];
    if ((kind ?? own) === own && words.every((word) => text.includes(word)))
      held.get(folderOf(name))![kinds.indexOf(own)].push(name);
  }
  const inner = new Map(['', ...folders].map((folder): [string, string[]] => [folder, []]));
  for (const folder of folders) inner.get(folderOf(folder))!.push(folder);

  function branch(folder: string): { rows: Row[]; count: number } {
    const names = held.get(folder)!.flatMap((ofKind) => ofKind.sort(compare));
    const below = inner.get(folder)!.sort(compare).map(branch);
    const count = below.reduce((sum, { count }) => sum + count, names.length);
    if (isNarrowed && count === 0) return { rows: [], count };
    const isFolded = words.length === 0 && folded.has(folder);
    const heading = { folder, names: [folder], heading: { count, isFolded } };
    const cards = Array.from({ length: Math.ceil(names.length / columns) }, (_, row) => ({
      folder,
      names: names.slice(row * columns, (row + 1) * columns),
    }));
    return { rows: isFolded ? [heading] : [heading, ...cards, ...below.flatMap(({ rows }) => rows)], count };
  }
  return branch('').rows;
}

/** The name that a key leads to from `name`, or `undefined` for a key that does not move. */
export function nameAfterKey(
  rows: readonly Row[],
  name: string | undefined,
  key: string,
  page: number,
): string | undefined {
  const index = rows.findIndex(({ names }) => names.includes(name!));
  const column = rows[index]?.names.indexOf(name!) ?? 0;
  const down = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page }[key];
  if (down !== undefined) {
    const names = rows[Math.max(0, Math.min(index + down, rows.length - 1))]?.names;
    return names?.[column] ?? names?.at(-1);
  }
  const all = rows.flatMap(({ names }) => names);
  const at = all.indexOf(name!);
  return { ArrowLeft: all[at - 1], ArrowRight: all[at + 1], Home: all[0], End: all.at(-1) }[key];
}

/** Where typing this over a name puts it. A path moves it, and a file keeps its extension if none was typed. */
export function typedName(name: string, typed: string, isFolder: boolean): string {
  const text = typed.trim().replaceAll('\\', '/');
  const own = text.endsWith('/') ? text + basename(name) : text;
  const whole = isFolder || kindOfFile(own) ? own : own + extname(name);
  return whole.startsWith('/') ? whole.slice(1) : join(dirname(name), whole);
}
