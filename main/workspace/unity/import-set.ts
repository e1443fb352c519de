/** A Unity scene or package, which may hold many effects. Nothing is written here. */
import { realpath } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import type { Imported } from '../../../modules/authoring/imported';
import { EffectSet } from '../../../modules/authoring/unity/import/effect-set';
import { raiseAboveGround } from '../../../modules/authoring/raise-above-ground';
import { EffectError } from '../../../modules/base/effect-error';
import { limits } from '../../../modules/base/limits';
import { type Note, Report } from '../../../modules/base/report';
import { allSystems } from '../../../modules/format/effect';
import { serializeEffect } from '../../../modules/format/write';
import { fileError } from '../files/file-error';
import { readRegularFile } from '../files/read-file';
import type { Outputs } from '../files/write-outputs';
import { placedBeside, type ReadPrefab, unplaced, withProjectOf } from './import-file';
import { readPackage } from './read-package';

export interface OpenedSet {
  /** As the user named it. */
  readonly file: string;
  readonly set: EffectSet;
  /** The real paths of the files that have been read for it so far. */
  readonly sources: readonly string[];
}

export async function openPackage(bytes: Uint8Array, file: string, sources: string[] = []): Promise<OpenedSet> {
  return { file, sources, set: await EffectSet.ofPackage(await readPackage(bytes, file), file, unplaced) };
}

export async function openSet(file: string, kind: 'unityScene' | 'unityPackage', project?: string): Promise<OpenedSet> {
  if (kind === 'unityScene')
    return withProjectOf(file, project, async (...read) => ({ file, set: await EffectSet.ofScene(...read, unplaced) }));
  const bytes = await readRegularFile(file, limits.bundleBytes).catch((error) =>
    Promise.reject(fileError(file, 'read', error)),
  );
  return openPackage(bytes, file, [await realpath(file)]);
}

function merged(...lists: (readonly Note[])[]): Note[] {
  const report = new Report();
  for (const { kind, text, subjects } of lists.flat())
    for (const subject of subjects) report.about(subject)(kind, text);
  return report.notes;
}

/** One effect, whose report also has what was in no effect. */
export async function readOne({ file, set, sources }: OpenedSet, name: string): Promise<ReadPrefab> {
  const imported = await set.convert(name).then(raiseAboveGround, (error) => {
    throw error instanceof EffectError ? new EffectError(`${file}: ${error.message}`, { cause: error }) : error;
  });
  return { ...imported, notes: merged(imported.notes, set.notes), sources };
}

export interface ReadEffects {
  /** By path from the folder. */
  readonly outputs: Outputs;
  readonly effects: readonly { name: string; file: string; systems: number; notes: readonly Note[] }[];
  /** The names of those that could not be converted. */
  readonly failed: readonly string[];
  /** About those, and about what was in no effect. */
  readonly notes: readonly Note[];
}

/**
 * A file for each effect in `folder`, and the textures and meshes of them all in one `NAME-files` there. One that cannot
 * be converted is reported, and does not stop the others.
 */
export async function readEffects(
  { file, set }: OpenedSet,
  names: readonly string[],
  folder: string,
  isTaken: (path: string) => boolean,
): Promise<ReadEffects> {
  const converted = new Map<string, Imported>();
  const failures: Note[] = [];
  for (const name of names) {
    try {
      converted.set(name, await raiseAboveGround(await set.convert(name)));
    } catch (error) {
      if (!(error instanceof EffectError)) throw error;
      failures.push({ kind: 'missing', subjects: [name], text: `It was not imported: ${error.message}` });
    }
  }
  if (converted.size === 0) throw new EffectError(`${file}: ${failures[0].subjects[0]}: ${failures[0].text}`);
  const outputs = new Map<string, Uint8Array | string>();
  const effects = [...converted].map(([name, imported]) => {
    const { effect, files, notes } = placedBeside(
      join(folder, `${basename(file, extname(file))}.vfx`),
      imported,
      isTaken,
    );
    for (const [path, content] of files) outputs.set(path, content);
    outputs.set(`${name}.vfx`, serializeEffect(effect));
    return { name, file: `${name}.vfx`, systems: allSystems(effect).length, notes };
  });
  return { outputs, effects, failed: failures.map(({ subjects }) => subjects[0]), notes: merged(failures, set.notes) };
}

/** All that was said, with each effect's name for a subject in place of its systems'. */
export const notesOf = ({ effects, notes }: ReadEffects): Note[] =>
  merged(notes, ...effects.map(({ name, notes: own }) => own.map((note) => ({ ...note, subjects: [name] }))));
