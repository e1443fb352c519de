import { lstat, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { effectExtensions, imageExtensions, modelExtensions } from '../../../modules/format/file-kinds';
import { type FolderContents, type FolderFile, folderLimits } from '../../../modules/protocol/folder-api';
import { exportedIn, exportListName } from '../export/export-list';
import { fileError } from '../files/file-error';
import { hasExtension } from '../files/file-types';
import { versionOf } from '../files/version-of';

const listedExtensions = [...effectExtensions, ...imageExtensions, ...modelExtensions];

export const isPassedOver = (name: string): boolean => name.startsWith('.') || name === 'node_modules';

/** Lists what the browser shows. It follows no link, and leaves out what an export wrote further down. */
export async function scanFolder(folder: string): Promise<FolderContents> {
  const files: FolderFile[] = [];
  const folders: string[] = [];
  const unread: string[] = [];
  const exported = new Set<string>();
  const counts = { files: 0, entries: 0 };
  const refuse = (excess: string): never => {
    throw fileError(folder, 'opened', `${excess}. Open the folder inside it that has the effects`);
  };
  const count = (kind: keyof typeof counts, more: number, noun: string): void => {
    if ((counts[kind] += more) > folderLimits[kind])
      refuse(`it holds more than the limit of ${folderLimits[kind].toLocaleString('en-US')} ${noun}`);
  };

  async function add(name: string): Promise<void> {
    // It may have gone since it was listed.
    const found = await lstat(join(folder, name)).catch(() => undefined);
    if (found) files.push({ name, stamp: `${found.size} ${found.mtimeMs} ${found.ctimeMs}` });
  }

  /** Gives whether it is worth showing. */
  async function visit(inner: string, depth: number): Promise<boolean> {
    if (depth > folderLimits.depth) refuse(`its folders lie deeper than the limit of ${folderLimits.depth}`);
    const all = await readdir(join(folder, inner), { withFileTypes: true }).catch((cause: NodeJS.ErrnoException) => {
      if (!inner) throw fileError(folder, 'read', cause);
      if (cause.code !== 'ENOENT') unread.push(fileError(join(folder, inner), 'read', cause).message);
    });
    if (!all) return false;
    count('entries', all.length, 'files');
    if (inner && all.some(({ name }) => name === exportListName))
      for (const name of await exportedIn(join(folder, inner))) exported.add(inner + name);
    const entries = all.filter(({ name }) => !isPassedOver(name));
    const own = entries.filter(
      (entry) => entry.isFile() && hasExtension(entry.name, listedExtensions) && !exported.has(inner + entry.name),
    );
    count('files', own.length, 'effects, images and models');
    await Promise.all(own.map(({ name }) => add(inner + name)));
    let isShown = own.length > 0 || entries.length === 0;
    for (const { name } of entries.filter((entry) => entry.isDirectory())) {
      if (!(await visit(`${inner}${name}/`, depth + 1))) continue;
      folders.push(inner + name);
      isShown = true;
    }
    return isShown;
  }

  await visit('', 0);
  const contents = { files: files.sort((a, b) => (a.name < b.name ? -1 : 1)), folders: folders.sort(), unread };
  return { version: versionOf(JSON.stringify(contents)), ...contents };
}
