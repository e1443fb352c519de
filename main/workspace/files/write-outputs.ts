/** Writes the files of an import, an export or a render. */
import { existsSync } from 'node:fs';
import { lstat, mkdir, readFile, realpath, rmdir, stat } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { EffectError } from '../../../modules/base/effect-error';
import { fileError } from './file-error';
import { withFolderLock } from './folder-lock';
import { isWithin } from './project';
import { type NewFile, replaceFiles } from './replace-files';
import { clearLeftovers } from './temporary';

/** By path from the output folder. */
export type Outputs = ReadonlyMap<string, Uint8Array | string>;
/** Likewise, with `null` for a file of a former set that is to go. */
export type Changes = ReadonlyMap<string, NewFile['content']>;

export class WouldOverwrite extends EffectError {
  constructor(readonly paths: readonly string[]) {
    const others =
      paths.length > 1
        ? `, and so ${paths.length > 2 ? `are ${paths.length - 1} other files` : 'is one other file'}`
        : '';
    super(
      `${paths[0]}: it is there already${others}. Nothing was written. Give another --out, or --force to overwrite.`,
    );
  }
}

const failing = (path: string) => (error: unknown) => Promise.reject(fileError(path, 'saved', error));

/** A link is `other` whatever it leads to: it is replaced, and what it leads to stays as it is. */
async function stateOf(folder: string, { path, content }: NewFile): Promise<'absent' | 'same' | 'other'> {
  if (!isWithin(folder, path)) throw new Error('it lies outside the output folder');
  for (let inner = dirname(path); relative(folder, inner) !== ''; inner = dirname(inner)) {
    if ((await lstat(inner).catch(() => undefined))?.isSymbolicLink())
      throw new Error(`${inner} is a link to another folder`);
  }
  const old = await lstat(path).catch(() => undefined);
  if (!old) return content === null ? 'same' : 'absent';
  if (old.isSymbolicLink()) return 'other';
  if (!old.isFile()) throw new Error(old.isDirectory() ? 'it is a folder' : 'it is not a regular file');
  if (content === null) return 'other';
  const isSame = old.size === Buffer.byteLength(content) && (await readFile(path)).equals(Buffer.from(content));
  return isSame ? 'same' : 'other';
}

/** The same for every name of one file: through links, hard links and another letter case. None if it is not there. */
async function identityOf(path: string): Promise<string | undefined> {
  const file = await stat(path, { bigint: true }).catch(() => undefined);
  // Some network drives number no files.
  return file && (file.ino > 0 ? `${file.dev} ${file.ino}` : realpath(path));
}

/** Throws if one of the files that are to change is a source. */
export async function spareSources(sources: readonly string[], changing: readonly string[]): Promise<void> {
  const identities = new Set(await Promise.all(sources.map(identityOf)));
  identities.delete(undefined);
  for (const path of changing) {
    if (identities.has(await identityOf(path)))
      throw fileError(path, 'saved', 'the effect itself uses that file. Choose another name or folder');
  }
}

/** Notes in `made` each folder that was not there, parents first. */
async function makeFolder(folder: string, made: string[]): Promise<void> {
  if (folder !== dirname(folder) && !existsSync(dirname(folder))) await makeFolder(dirname(folder), made);
  if (await mkdir(folder, { recursive: true })) made.push(folder);
}

/**
 * Writes all of the files or none. One that already holds the same bytes is left alone. Another is replaced only if
 * `force` is true or lists its path, and never if it is one of the `sources` that the outputs were made from.
 */
export async function writeOutputs(
  folder: string,
  outputs: Changes,
  force: boolean | readonly string[],
  sources: readonly string[] = [],
): Promise<void> {
  const changes = async (): Promise<NewFile[]> => {
    const files = [];
    for (const [name, content] of outputs) {
      const file = { path: join(folder, name), content };
      files.push({ ...file, state: await stateOf(folder, file).catch(failing(file.path)) });
    }
    const taken = files.filter(({ state }) => state === 'other').map(({ path }) => path);
    await spareSources(sources, taken);
    const refused = taken.filter((path) => force !== true && !(force || []).some((own) => relative(own, path) === ''));
    if (refused.length > 0) throw new WouldOverwrite(refused.reverse());
    return files.filter(({ state }) => state !== 'same');
  };
  const planned = await changes();
  if (planned.length === 0) return;
  const made: string[] = [];
  try {
    for (const [inner, path] of new Map(planned.map(({ path }) => [resolve(dirname(path)), path]))) {
      await makeFolder(inner, made).catch(failing(path));
      await clearLeftovers(inner);
    }
    // Another Kunai may have written there in the meantime.
    await withFolderLock(folder, async () => replaceFiles(await changes())).catch(failing(planned.at(-1)!.path));
  } catch (error) {
    for (const inner of made.reverse()) await rmdir(inner).catch(() => undefined);
    throw error;
  }
}
