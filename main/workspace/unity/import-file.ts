import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname, extname, join, relative, sep } from 'node:path';
import { mapReferences } from '../../../modules/format/references';
import { EffectError } from '../../../modules/base/effect-error';
import type { Imported } from '../../../modules/authoring/imported';
import { importPrefab } from '../../../modules/authoring/unity/import/import-prefab';
import type { ProjectFiles } from '../../../modules/authoring/unity/import/project';
import { unityLimits } from '../../../modules/authoring/unity/limits';
import { fileError } from '../files/file-error';
import { readRegularFile } from '../files/read-file';
import { isWithin } from '../files/project';
import { findRoot, projectFiles } from './project-folder';

export interface ReadPrefab extends Imported {
  /** The real paths of the prefab and of the project's files that it was made from. */
  readonly sources: readonly string[];
}

export const unplaced = 'files';

/** Puts its files in `NAME-files` beside the effect, or in the first numbered folder that is not taken. */
export function placedBeside(
  effectPath: string,
  { effect, files, notes }: Imported,
  isTaken: (folder: string) => boolean,
): Imported {
  const usual = `${basename(effectPath, extname(effectPath))}-files`;
  let folder = usual;
  for (let copy = 2; isTaken(join(dirname(effectPath), folder)); copy++) folder = `${usual}-${copy}`;
  const placed = (reference: string): string => folder + reference.slice(unplaced.length);
  return {
    effect: mapReferences(effect, placed),
    files: new Map([...files].map(([reference, content]) => [placed(reference), content])),
    notes,
  };
}

/** Gives `work` a prefab or a scene within its project, and notes each file that is read, then and later. */
export async function withProjectOf<Result>(
  file: string,
  project: string | undefined,
  work: (files: ProjectFiles, path: string, bytes: Uint8Array) => Promise<Result>,
): Promise<Result & Pick<ReadPrefab, 'sources'>> {
  const bytes = await readRegularFile(file, unityLimits.textBytes).catch((error) =>
    Promise.reject(fileError(file, 'read', error)),
  );
  const prefab = await realpath(file);
  const root = project
    ? { path: await realpath(project), isWhole: existsSync(join(project, 'ProjectSettings')) }
    : findRoot(prefab);
  if (!isWithin(root.path, prefab)) throw new EffectError(`${file}: it is not within the project ${project}.`);
  const path = relative(root.path, prefab).split(sep).join('/');
  const { list, read } = projectFiles(root);
  const sources = [prefab];
  const noting = (part: string): Promise<Uint8Array> => {
    if (!part.endsWith('.meta')) sources.push(join(root.path, part));
    return read(part);
  };
  try {
    return { ...(await work({ list, read: noting }, path, bytes)), sources };
  } catch (error) {
    // Names the prefab as the user did.
    if (!(error instanceof EffectError)) throw error;
    throw new EffectError(
      file + (error.message.startsWith(path) ? error.message.slice(path.length) : `: ${error.message}`),
    );
  }
}

/** Reads a prefab and its project, and writes nothing. */
export const readPrefab = (file: string, project?: string): Promise<ReadPrefab> =>
  withProjectOf(file, project, (...read) => importPrefab(...read, unplaced));
