import { open, stat } from 'node:fs/promises';
import { limits } from '../../../modules/base/limits';
import { type Bundle, readBundle } from '../../../modules/format/bundle/read-bundle';
import { startsAsBundle } from '../../../modules/format/bundle/signature';
import { bundleExtensions } from '../../../modules/format/file-kinds';
import { fileError } from './file-error';
import { hasExtension } from './file-types';
import { readRegularFile } from './read-file';

async function firstBytes(path: string): Promise<Uint8Array> {
  const start = new Uint8Array(4);
  if (!(await stat(path)).isFile()) return start;
  const file = await open(path);
  return (await file.read(start, 0, start.length, 0).finally(() => file.close())).buffer;
}

/** `undefined` if the file is neither named as a bundle nor starts as one. */
export async function bundleAt(path: string): Promise<Bundle | undefined> {
  const isBundle = hasExtension(path, bundleExtensions) || (await firstBytes(path).then(startsAsBundle, () => false));
  if (!isBundle) return undefined;
  const bytes = await readRegularFile(path, limits.bundleBytes).catch((error: unknown) =>
    Promise.reject(fileError(path, 'read', error)),
  );
  return readBundle(bytes, path);
}
