/** Writes the files of an import or an export. */
import { lstat, mkdir, readFile, realpath, rm } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { EffectError } from '../../../modules/base/effect-error';
import { fileError } from './file-error';
import { isWithin } from './project';
import { writeWhole } from './write-file';

/** By path from the output folder. */
export type Outputs = ReadonlyMap<string, Uint8Array | string>;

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

async function stateOf(folder: string, path: string, content: Buffer): Promise<'absent' | 'same' | 'link' | 'other'> {
  if (!isWithin(folder, path)) throw new Error('it lies outside the output folder');
  for (let inner = dirname(path); relative(folder, inner) !== ''; inner = dirname(inner)) {
    if ((await lstat(inner).catch(() => undefined))?.isSymbolicLink())
      throw new Error(`${inner} is a link to another folder`);
  }
  const old = await lstat(path).catch(() => undefined);
  if (!old) return 'absent';
  if (old.isSymbolicLink()) return 'link';
  if (!old.isFile()) throw new Error(old.isDirectory() ? 'it is a folder' : 'it is not a regular file');
  return old.size === content.length && content.equals(await readFile(path)) ? 'same' : 'other';
}

async function spare(sources: readonly string[], changing: readonly string[]): Promise<void> {
  const real = new Set(await Promise.all(sources.map((path) => realpath(path).catch(() => path))));
  for (const path of changing) {
    if (real.has(await realpath(path).catch(() => '')))
      throw fileError(path, 'saved', 'the effect itself uses that file. Choose another name or folder');
  }
}

/**
 * Looks at every file before it writes any. One that already holds the same bytes is left alone, and not even `force`
 * changes one of the `sources` that the outputs were made from.
 */
export async function writeOutputs(
  folder: string,
  outputs: Outputs,
  force: boolean,
  sources: readonly string[] = [],
): Promise<void> {
  const failing = (path: string) => (error: unknown) => Promise.reject(fileError(path, 'saved', error));
  const files = [];
  for (const [name, value] of outputs) {
    const [path, content] = [join(folder, name), Buffer.from(value)];
    files.push({ path, content, state: await stateOf(folder, path, content).catch(failing(path)) });
  }
  const taken = files.filter(({ state }) => state === 'other' || state === 'link').map(({ path }) => path);
  await spare(sources, taken);
  if (taken.length > 0 && !force) throw new WouldOverwrite(taken.reverse());
  for (const { path, content, state } of files.filter((file) => file.state !== 'same')) {
    // A link is replaced, and what it leads to stays as it is.
    await (state === 'link' ? rm(path) : mkdir(dirname(path), { recursive: true }))
      .then(() => writeWhole(path, content))
      .catch(failing(path));
  }
}
