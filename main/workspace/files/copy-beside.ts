import { lstat } from 'node:fs/promises';
import { dirname, join, parse } from 'node:path';
import { portablePath } from './portable-path';
import { type Outputs, WouldOverwrite, writeOutputs } from './write-outputs';

/** False if that would replace a file. */
function tryWriting(folder: string, files: Outputs): Promise<boolean> {
  return writeOutputs(folder, files, false).then(
    () => true,
    (error: unknown) => (error instanceof WouldOverwrite ? false : Promise.reject(error)),
  );
}

/** Puts `bytes` in the effect's folder as `name`, or `name-2` and so on. An identical file is reused; none is replaced. */
export async function copyBeside(effectPath: string, name: string, bytes: Uint8Array): Promise<string> {
  const { name: stem, ext } = parse(name);
  for (let attempt = 1; ; attempt++) {
    const free = `${stem}${attempt > 1 ? `-${attempt}` : ''}${ext}`;
    const path = portablePath(join(dirname(effectPath), free));
    // A nested effect must not take the name that the effect itself is about to get.
    if (path.toLowerCase() === portablePath(effectPath).toLowerCase()) continue;
    if ((await lstat(path).catch(() => undefined))?.isFile() === false) continue;
    if (await tryWriting(dirname(path), new Map([[free, bytes]]))) return path;
  }
}

/** The same for a folder of files. Returns the folder. */
export async function copyFolderBeside(effectPath: string, name: string, files: Outputs): Promise<string> {
  for (let attempt = 1; ; attempt++) {
    const folder = join(dirname(effectPath), attempt > 1 ? `${name}-${attempt}` : name);
    if ((await lstat(folder).catch(() => undefined))?.isDirectory() === false) continue;
    if (await tryWriting(folder, files)) return folder;
  }
}
