/** An exported folder lists its files, so that they are known from sources, and a later export can clear them. */
import { join } from 'node:path';
import * as z from 'zod/mini';
import { limits } from '../../../modules/base/limits';
import { isEntryName } from '../../../modules/format/bundle/layout';
import { assetExtensions, hasExtension, openedExtensions } from '../files/file-types';
import { readRegularFile } from '../files/read-file';
import type { Changes } from '../files/write-outputs';

export const exportListName = 'kunai-export.json';

/** For each exported effect, the files that it uses. All are paths from the list's folder, with `/`. */
export type ExportList = ReadonlyMap<string, readonly string[]>;

const listedExtensions = [...openedExtensions, ...assetExtensions, 'bin'];
const stemOf = (name: string): string => name.replace(/\.\w+$/, '');

const listSchema = z.object({ app: z.literal('Kunai'), effects: z.record(z.string(), z.array(z.string())) });

/** Empty where there is no such list. */
async function readExportList(folder: string): Promise<ExportList> {
  try {
    const text = new TextDecoder().decode(await readRegularFile(join(folder, exportListName), limits.fileBytes));
    return new Map(Object.entries(listSchema.parse(JSON.parse(text)).effects));
  } catch {
    return new Map();
  }
}

const exportListText = (list: ExportList): string =>
  `${JSON.stringify({ app: 'Kunai', effects: Object.fromEntries(list) }, null, 2)}\n`;

const namesIn = (list: ExportList): Set<string> => new Set([...list].flat(2));

/** What an export has put in this folder and below, by path from it. */
export const exportedIn = async (folder: string): Promise<Set<string>> => namesIn(await readExportList(folder));

/**
 * Adds the list to the files, and removes what only the former export had. The `failed` effects, and those in a folder
 * that failed, keep what they had, so that one bad save does not take an effect out of a game.
 */
export async function listedChanges(
  out: string,
  files: Changes,
  list: ExportList,
  failed: readonly string[],
): Promise<Changes> {
  const former = await readExportList(out);
  const isKept = (output: string): boolean =>
    failed.some((name) => (name.endsWith('/') ? output.startsWith(name) : stemOf(output) === stemOf(name)));
  const next = new Map([...[...former].filter(([output]) => isKept(output)), ...list]);
  const wanted = new Set([...namesIn(next)].map((name) => name.toLowerCase()));
  const stale = [...namesIn(former)].filter(
    // Where letter case makes no difference, the former name would be the new file's.
    (name) => !wanted.has(name.toLowerCase()) && isEntryName(name) && hasExtension(name, listedExtensions),
  );
  return new Map([...stale.map((name) => [name, null] as const), ...files, [exportListName, exportListText(next)]]);
}
