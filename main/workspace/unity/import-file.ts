import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { EffectError } from '../../../modules/base/effect-error';
import { type Imported, importPrefab } from '../../../modules/authoring/unity/import/import-prefab';
import { unityLimits } from '../../../modules/authoring/unity/limits';
import { fileError } from '../files/file-error';
import { readRegularFile } from '../files/read-file';
import { isWithin } from '../files/project';
import { findRoot, projectFiles } from './project-folder';

/** Reads a prefab and its project, and writes nothing. Its files are to go in `folder`, beside the effect. */
export async function readPrefab(file: string, folder: string, project?: string): Promise<Imported> {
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
    return await importPrefab(projectFiles(root), path, bytes, folder);
  } catch (error) {
    // Names the prefab as the user did.
    throw error instanceof EffectError ? new EffectError(file + error.message.slice(path.length)) : error;
  }
}
