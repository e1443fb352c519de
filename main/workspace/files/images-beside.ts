import { readdir } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { hasExtension, imageExtensions } from './file-types';

/** More than a picker can usefully show. */
const mostImages = 200;

/** Those in an effect's folder, and in the `NAME-files` that an import writes there. No link is followed. */
export async function imagesBeside(effectPath: string): Promise<string[]> {
  const { dir, name } = parse(effectPath);
  const entries = await readdir(dir, { withFileTypes: true });
  const imported = entries.find((entry) => entry.isDirectory() && entry.name === `${name}-files`);
  return [...(imported ? await readdir(join(dir, imported.name), { withFileTypes: true }) : []), ...entries]
    .filter((entry) => entry.isFile() && !entry.name.startsWith('.') && hasExtension(entry.name, imageExtensions))
    .slice(0, mostImages)
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}
