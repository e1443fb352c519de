import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, extname, join, relative, sep } from 'node:path';
import { allSystems } from '../../modules/prefab/effect';
import { EffectError } from '../../modules/prefab/effect-error';
import { serializeEffect } from '../../modules/prefab/write';
import { importPrefab } from '../../modules/unity/import/import-prefab';
import { unityLimits } from '../../modules/unity/limits';
import type { Note } from '../../modules/unity/report';
import { fileError } from '../files/file-error';
import { readRegularFile } from '../files/read-file';
import { isWithin, type Outputs } from '../files/write-outputs';
import { findRoot, projectFiles } from './project-folder';

export interface ConvertedPrefab {
  /** The effect is the last. */
  readonly outputs: Outputs;
  readonly systems: number;
  readonly notes: readonly Note[];
}

/** Reads a prefab and its project, and writes nothing. `out` is the `.vfx` that it is to become. */
export async function convertPrefab(file: string, out: string, project?: string): Promise<ConvertedPrefab> {
  const bytes = await readRegularFile(file, unityLimits.textBytes).catch((error) =>
    Promise.reject(fileError(file, 'read', error)),
  );
  const prefab = await realpath(file);
  const root = project
    ? { path: await realpath(project), isWhole: existsSync(join(project, 'ProjectSettings')) }
    : findRoot(prefab);
  if (!isWithin(root.path, prefab)) throw new EffectError(`${file}: it is not within the project ${project}.`);
  const path = relative(root.path, prefab).split(sep).join('/');
  try {
    const { effect, files, notes } = await importPrefab(
      projectFiles(root),
      path,
      bytes,
      `${basename(out, extname(out))}-files`,
    );
    return {
      outputs: new Map([...files, [basename(out), serializeEffect(effect)]]),
      systems: allSystems(effect).length,
      notes,
    };
  } catch (error) {
    // Names the prefab as the user did.
    throw error instanceof EffectError ? new EffectError(file + error.message.slice(path.length)) : error;
  }
}
