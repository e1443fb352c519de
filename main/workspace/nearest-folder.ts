import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';

export async function kindOf(path: string): Promise<'folder' | 'file' | 'missing'> {
  const found = await stat(path).catch(() => undefined);
  if (!found) return 'missing';
  return found.isDirectory() ? 'folder' : 'file';
}

/** The folder itself, or the nearest above it that exists. A drive that has gone leaves the working folder. */
export async function nearestFolder(folder: string): Promise<string> {
  if ((await kindOf(folder)) === 'folder') return folder;
  return dirname(folder) === folder ? process.cwd() : nearestFolder(dirname(folder));
}
