import { lstat, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join, parse } from 'node:path';
import { fileError } from './file-error';
import { portablePath } from './portable-path';
import { type Outputs, WouldOverwrite, writeOutputs } from './write-outputs';

/** Puts `bytes` in the effect's folder as `name`, or `name-2` and so on. An identical file is reused; none is replaced. */
export async function copyBeside(effectPath: string, name: string, bytes: Uint8Array): Promise<string> {
  const { name: stem, ext } = parse(name);
  for (let attempt = 1; ; attempt++) {
    const path = portablePath(join(dirname(effectPath), `${stem}${attempt > 1 ? `-${attempt}` : ''}${ext}`));
    try {
      await writeFile(path, bytes, { flag: 'wx' });
      return path;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') {
        await rm(path, { force: true }).catch(() => undefined);
        throw fileError(path, 'saved', error);
      }
      if ((await readFile(path).catch(() => undefined))?.equals(bytes)) return path;
    }
  }
}

/** The same for a folder of files. Returns the folder. */
export async function copyFolderBeside(effectPath: string, name: string, files: Outputs): Promise<string> {
  for (let attempt = 1; ; attempt++) {
    const folder = join(dirname(effectPath), attempt > 1 ? `${name}-${attempt}` : name);
    if ((await lstat(folder).catch(() => undefined))?.isDirectory() === false) continue;
    try {
      await writeOutputs(folder, files, false);
      return folder;
    } catch (error) {
      if (!(error instanceof WouldOverwrite)) throw error;
    }
  }
}
