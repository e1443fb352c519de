import { readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join, parse } from 'node:path';
import { fileError } from './file-error';
import { portablePath } from './portable-path';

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
