/** Renames or moves a file or a folder within an open folder, and mends the effects that refer to it. */
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, rmdir } from 'node:fs/promises';
import { relative as nativeRelative, sep } from 'node:path';
import { basename, dirname, extname, relative } from 'pathe';
import { bufferFilesOf, imageFilesOf } from '../../../modules/assets/models/gltf-buffers';
import { EffectError } from '../../../modules/base/effect-error';
import { limits } from '../../../modules/base/limits';
import type { Effect } from '../../../modules/format/effect';
import { parseEffect } from '../../../modules/format/read';
import type { FolderContents, MoveReport } from '../../../modules/protocol/folder-api';
import { plainCause } from '../files/file-error';
import { effectExtensions, hasExtension } from '../files/file-types';
import { portablePath } from '../files/portable-path';
import { isWithin, realPathOf } from '../files/project';
import { readAssetBytes, readEffectText } from '../files/read-file';
import { replaceFiles } from '../files/replace-files';
import { versionOf } from '../files/version-of';
import { movesOfSetups } from '../preview/move-setups';
import { changedReferences, type PlaceOf, withReferences } from './mend-references';
import { obstacleAt } from './new-name';
import { scanFolder } from './scan-folder';

/** Unity knows an asset by the first, and the Vite plugin types an effect in the second. */
const companions = ['.meta', '.d.ts'];

interface Mended {
  readonly path: string;
  readonly before: string;
  readonly content: string;
}

/** A cause that starts with a file's name keeps its case. */
const sentence = (cause: string): string =>
  cause.replace(/^[a-z]+(?= )/, (word) => word[0].toUpperCase() + word.slice(1)).replace(/\.?$/, '.');

/** By real paths, since a reference may go through a link, or differ in case where the disk allows that. */
async function placesAfter(from: string, to: string): Promise<PlaceOf> {
  const source = await realPathOf(from);
  const known = new Map<string, string>();
  return async (path) => {
    if (!known.has(path)) {
      const real = await realPathOf(path);
      const rest = nativeRelative(source, real).split(sep).filter(Boolean);
      known.set(path, isWithin(source, real) ? [to, ...rest].join('/') : path);
    }
    return known.get(path)!;
  };
}

async function checkNames(folder: string, from: string, to: string, contents: FolderContents): Promise<void> {
  const isFolder = contents.folders.includes(from);
  if (!isFolder && !contents.files.some(({ name }) => name === from)) throw new Error('It is no longer there.');
  if (contents.unread.length > 0) throw new Error(`An effect that uses it might be missed. ${contents.unread[0]}`);
  if (to.toLowerCase().startsWith(`${from.toLowerCase()}/`)) throw new Error('It cannot go inside itself.');
  const obstacle = await obstacleAt(folder, to, from);
  if (obstacle) throw new Error(obstacle);
  if (!isFolder && extname(from).toLowerCase() !== extname(to).toLowerCase())
    throw new Error(`Its name has to end in ${extname(from)}.`);
}

/** A glTF names its own parts, and Kunai does not rewrite models. */
async function checkModel(path: string, placeOf: PlaceOf): Promise<void> {
  // One that cannot be read cannot be played either.
  const bytes = await readAssetBytes(path).catch(() => new Uint8Array());
  for (const part of [...bufferFilesOf(path, bytes), ...imageFilesOf(path, bytes)]) {
    const way = relative(dirname(path), part);
    if (way === relative(dirname(await placeOf(path)), await placeOf(part))) continue;
    throw new Error(`The model ${basename(path)} needs ${way} beside it. Move the folder that holds both.`);
  }
}

/** `damaged` is for an effect that cannot be mended, and does not seem to need it. */
async function mend(path: string, movedName: string, placeOf: PlaceOf): Promise<Mended | 'damaged' | undefined> {
  const before = await readEffectText(path);
  let effect: Effect;
  try {
    effect = parseEffect(before, path);
  } catch (error) {
    const changesDepth = (await placeOf(path)).split('/').length !== path.split('/').length;
    const changesFolder = changesDepth || (await placeOf(dirname(path))) !== dirname(await placeOf(path));
    const isNamed = new RegExp(`["/\\\\]${movedName.replace(/[^\p{L}\p{N}_ -]/gu, '.')}["/\\\\]`, 'iu').test(before);
    if (!changesFolder && !isNamed) return 'damaged';
    throw new Error(`${basename(path)} is damaged, so its references cannot be mended. ${plainCause(error)}`, {
      cause: error,
    });
  }
  const changes = await changedReferences(effect, path, placeOf);
  if (changes.size === 0) return undefined;
  const content = withReferences(before, effect, changes);
  if (Buffer.byteLength(content) > limits.fileBytes) throw new Error(`${basename(path)} would be too large to open.`);
  return { path, before, content };
}

/** Takes away the folders that it made, if `work` fails. */
async function inFolder(folder: string, work: () => Promise<void>): Promise<void> {
  const missing: string[] = [];
  for (let at = folder; !existsSync(at); at = dirname(at)) missing.push(at);
  try {
    await mkdir(folder, { recursive: true });
    await work();
  } catch (error) {
    for (const made of missing) await rmdir(made).catch(() => undefined);
    throw error;
  }
}

async function move(folder: string, from: string, to: string, named: string[]): Promise<MoveReport> {
  const contents = await scanFolder(folder);
  await checkNames(folder, from, to, contents);
  const pathOf = (name: string): string => portablePath(`${folder}/${name}`);
  const [source, target] = [from, to].map(pathOf);
  const placeOf = await placesAfter(source, target);

  const mended: Mended[] = [];
  const damaged: string[] = [];
  for (const { name } of contents.files) {
    if (hasExtension(name, ['gltf', 'glb'])) await checkModel(pathOf(name), placeOf);
    const outcome = hasExtension(name, effectExtensions) && (await mend(pathOf(name), basename(from), placeOf));
    if (outcome === 'damaged') damaged.push(name);
    else if (outcome) mended.push(outcome);
  }
  const moved: MoveReport['moved'] = {};
  for (const path of named) if ((await placeOf(path)) !== path) moved[path] = await placeOf(path);

  const isNewName = from.toLowerCase() !== to.toLowerCase();
  const effects = contents.files.filter(({ name }) => hasExtension(name, effectExtensions));
  const setups = await movesOfSetups(
    effects.map(({ name }) => pathOf(name)),
    placeOf,
  );
  const rewritten = [...mended, ...setups.mended];
  const renames = [{ from: source, to: target }, ...setups.renames];
  for (const ending of companions) {
    if (existsSync(source + ending) && !(isNewName && existsSync(target + ending)))
      renames.push({ from: source + ending, to: target + ending });
  }
  const checkNothingChanged = (): void => {
    const changed = rewritten.find(({ path, before }) => new TextDecoder().decode(readFileSync(path)) !== before);
    if (changed) throw new Error(`Another program has just changed ${basename(changed.path)}. Try again.`);
    if (isNewName && existsSync(target)) throw new Error(`“${to}” already exists.`);
  };
  await inFolder(dirname(target), () => replaceFiles(rewritten, renames, checkNothingChanged));
  const versions = mended.map(({ path, before, content }) => ({
    path,
    before: versionOf(before),
    after: versionOf(content),
  }));
  return { moved, mended: versions, damaged };
}

/** `from` and `to` are paths from the folder. If it throws, nothing has changed. */
export function moveFile(folder: string, from: string, to: string, named: string[] = []): Promise<MoveReport> {
  return move(folder, from, to, named).catch((error: unknown) => {
    const verb = dirname(from) === dirname(to) ? 'renamed' : 'moved';
    throw new EffectError(`${basename(from)} was not ${verb}. ${sentence(plainCause(error))}`);
  });
}
