/** Exports every effect in a folder, for the command and the editor alike. */
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { dirname, extname, join as joinNames } from 'pathe';
import type { BakedSheet } from '../../../modules/authoring/sheet/atlas-json';
import { EffectError } from '../../../modules/base/effect-error';
import type { Effect } from '../../../modules/format/effect';
import { effectExtensions, exportExtensions } from '../../../modules/format/file-kinds';
import { sourceOf } from '../files/asset-reader';
import { fileError } from '../files/file-error';
import { projectOf, realPathOf } from '../files/project';
import { readEffect } from '../files/read-effect';
import { type EffectSource, sourceFiles } from '../files/used-files';
import { type Changes, writeOutputs } from '../files/write-outputs';
import { describeOutside, type OutsideFile, outsideFiles } from './consent';
import { effectsIn } from './effects-in';
import { listedChanges } from './export-list';
import type { AddedEffect, FolderFiles } from './folder-files';
import { GameFolder } from './game-folder';
import { exportFiles, kilobytes } from './targets';
import { counted } from '../../../modules/base/counted';
import { withSharedAssets } from './unity-sharing';

export type FolderTarget =
  /** `separate` gives each effect a `.vfxb` with its own copies. Only those have atlases. */
  | { readonly target: 'bundle'; readonly separate?: boolean; readonly atlas?: boolean }
  | { readonly target: 'unity' }
  | { readonly target: 'sheet'; bake(effect: Effect, file: string): Promise<BakedSheet> };

export interface Progress {
  /** How many effects came before this one. */
  readonly done: number;
  readonly total: number;
  readonly name: string;
}

export interface FolderExportRequest {
  readonly folder: string;
  readonly out: string;
  readonly to: FolderTarget;
  /** Files and folders that may be taken, besides the folder itself and each effect's project. */
  readonly allowed?: readonly string[];
  readonly signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Changes each effect before it is exported. */
  prepare?(effect: Effect): Effect;
}

interface FailedEffect {
  /** It starts with the effect's path. */
  readonly error: string;
  /** The files that it may not take, if that is the cause. */
  readonly outside?: readonly OutsideFile[];
}

/** `name` is the effect's path from the folder. */
export type EffectOutcome = { readonly name: string } & (AddedEffect | FailedEffect);

export interface FolderExport {
  readonly effects: readonly EffectOutcome[];
  /** Of all the effects, each once. */
  readonly outside: readonly OutsideFile[];
  /** The files to write, by path from `out`. */
  readonly files: readonly string[];
  /** One line on what was made. */
  readonly summary: string;
  /** Writes all of the files or none. Without `force` it throws `WouldOverwrite` if one would change. */
  write(force: boolean): Promise<void>;
}

/** Each effect gives the files that it would give alone, in its own place in the tree. */
function separateFiles(out: string, to: FolderTarget): FolderFiles {
  const files = new Map<string, Uint8Array | string | null>();
  const owners = new Map<string, string>();
  const outputs: string[] = [];
  return {
    async add(name, { effect, readBytes, path }) {
      const main = `${name.slice(0, -extname(name).length)}.${exportExtensions[to.target]}`;
      const target = to.target === 'sheet' ? { ...to, bake: () => to.bake(effect, path!) } : to;
      const made = await exportFiles(effect, readBytes, join(out, main), target);
      const own = [...made.files].map(([file, content]) => [joinNames(dirname(name), file), content] as const);
      const [clash] = own.find(([file]) => owners.has(file.toLowerCase())) ?? [];
      if (clash)
        throw new EffectError(`${clash} is a file of ${owners.get(clash.toLowerCase())} too. Rename one of them.`);
      for (const [file, content] of own) {
        files.set(file, content);
        owners.set(file.toLowerCase(), name);
      }
      outputs.push(joinNames(dirname(name), made.name));
      return { output: outputs.at(-1)!, notes: made.notes };
    },
    async finish(failed) {
      if (to.target === 'sheet') return files;
      if (to.target === 'unity') return withSharedAssets(files, out);
      return listedChanges(out, files, new Map(outputs.map((output) => [output, []])), failed);
    },
  };
}

async function checkOut(folder: string, out: string, to: FolderTarget): Promise<void> {
  if ((await stat(out).catch(() => undefined))?.isDirectory() === false)
    throw fileError(out, 'saved', 'it is a file, and the export of a folder is a folder');
  if (to.target === 'bundle' && (await realPathOf(out)) === (await realPathOf(folder)))
    throw fileError(out, 'saved', 'it is the folder that is exported. Choose another, which may lie inside it');
}

function summaryOf(effects: number, files: Changes): string {
  const sizes = [...files.values()].flatMap((content) => (content === null ? [] : Buffer.byteLength(content)));
  const bytes = sizes.reduce((sum, size) => sum + size, 0);
  return `${counted(effects, 'effect')} in ${counted(sizes.length, 'file')}, ${kilobytes(bytes)} kB`;
}

/** Reads and converts everything, and writes nothing. An effect that fails is named, and the others go on. */
export async function planFolderExport(request: FolderExportRequest): Promise<FolderExport> {
  const { folder, out, to, allowed = [], signal, onProgress, prepare = (effect) => effect } = request;
  await checkOut(folder, out, to);
  const listed = await effectsIn(folder, effectExtensions);
  // Without .git or package.json, an effect's own project is only the folder that it lies in.
  const project = await projectOf(join(folder, 'effect.vfx'));
  const gathered = to.target === 'bundle' && !to.separate ? new GameFolder(folder, out) : separateFiles(out, to);
  const sources = new Set(listed.map(({ name }) => join(folder, name)));

  async function refusalOf(source: EffectSource): Promise<FailedEffect | undefined> {
    const outside: OutsideFile[] = [];
    for (const file of (await outsideFiles(source, allowed)).files)
      if (!(await project.holds(file.path))) outside.push(file);
    if (outside.length === 0) return undefined;
    return { error: describeOutside(source, { project: project.folder, files: outside }).join('\n'), outside };
  }

  async function outcomeOf(name: string): Promise<AddedEffect | FailedEffect> {
    const file = join(folder, name);
    try {
      const read = await sourceOf(await readEffect(file), file);
      for (const path of await sourceFiles(read)) sources.add(path);
      const source = await sourceOf(prepare(read.effect), file);
      return (await refusalOf(source)) ?? (await gathered.add(name, source));
    } catch (error) {
      if (!(error instanceof EffectError)) throw error;
      const cause = error.message.replace(/^Nothing was exported\. /, '');
      return { error: cause.includes(`${name}:`) ? cause : `${file}: ${cause}` };
    }
  }

  const effects: EffectOutcome[] = [];
  for (const { name, error } of listed) {
    signal?.throwIfAborted();
    onProgress?.({ done: effects.length, total: listed.length, name });
    effects.push({ name, ...(error === undefined ? await outcomeOf(name) : { error }) });
  }
  signal?.throwIfAborted();
  const failed = effects.filter((effect) => 'error' in effect);
  const made = effects.length - failed.length;
  const files: Changes = made > 0 ? await gathered.finish(failed.map(({ name }) => name)) : new Map();
  return {
    effects,
    outside: [...new Map(failed.flatMap(({ outside = [] }) => outside).map((file) => [file.path, file])).values()],
    files: [...files].flatMap(([name, content]) => (content === null ? [] : name)),
    summary: summaryOf(made, files),
    write: (force) => writeOutputs(out, files, force, [...sources]),
  };
}
