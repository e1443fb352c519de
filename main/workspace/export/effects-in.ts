import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { EffectError } from '../../../modules/base/effect-error';
import { fileError } from '../files/file-error';
import { hasExtension } from '../files/file-types';
import { isWithin, realPathOf } from '../files/project';
import { exportedIn, exportListName } from './export-list';

const mostEntries = 200_000;

export interface ListedEffect {
  /** From the folder, with `/`. */
  readonly name: string;
  /** Why it is not to be read. It may then stand for a whole folder. */
  readonly error?: string;
}

/**
 * The effects in a folder and below, in the order of their names. It passes over hidden files and folders,
 * `node_modules`, links to folders, and what an export wrote further down. Throws if there are none.
 */
export async function effectsIn(folder: string, extensions: string[]): Promise<ListedEffect[]> {
  const real = await realPathOf(folder);
  const found: ListedEffect[] = [];
  const exported = new Set<string>();
  const waiting = [''];
  for (let seen = 0; waiting.length > 0;) {
    const inner = waiting.pop()!;
    const entries = await readdir(join(folder, inner), { withFileTypes: true }).catch((cause: unknown) => {
      const error = fileError(join(folder, inner), 'read', cause);
      if (!inner) throw error;
      found.push({ name: inner, error: error.message });
      return [];
    });
    if ((seen += entries.length) > mostEntries)
      throw fileError(folder, 'read', `it holds more than the limit of ${mostEntries.toLocaleString('en-US')} files`);
    if (inner && entries.some(({ name }) => name === exportListName))
      for (const name of await exportedIn(join(folder, inner))) exported.add(inner + name);
    for (const entry of entries) {
      const name = inner + entry.name;
      if (entry.name.startsWith('.') || entry.name === 'node_modules' || exported.has(name)) continue;
      if (entry.isDirectory()) waiting.push(`${name}/`);
      else if (!hasExtension(name, extensions)) continue;
      else if (!entry.isSymbolicLink() || isWithin(real, await realPathOf(join(folder, name)))) found.push({ name });
      else found.push({ name, error: `${join(folder, name)}: it is a link to a file outside ${folder}.` });
    }
  }
  if (found.length === 0) throw new EffectError(`${folder}: there is no .${extensions.join(' or .')} file in it.`);
  return found.sort((a, b) => (a.name < b.name ? -1 : 1));
}
