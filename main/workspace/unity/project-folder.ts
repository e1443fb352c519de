/** A Unity project on disk. Nothing outside it is read, even through a link. */
import { existsSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { ProjectFiles } from '../../../modules/authoring/unity/import/project';
import { unityLimits } from '../../../modules/authoring/unity/limits';
import { plainCause } from '../files/file-error';
import { readRegularFile } from '../files/read-file';
import { isWithin } from '../files/project';

/** Of a whole project, only these folders hold assets. */
const assetFolders: Record<string, string[] | undefined> = {
  '.': ['Assets', 'Packages', 'Library'],
  Library: ['PackageCache'],
};

export interface ProjectRoot {
  readonly path: string;
  /** Has `Assets` in it, as against a package or a loose folder. */
  readonly isWhole: boolean;
}

export function findRoot(prefab: string): ProjectRoot {
  const above: string[] = [];
  for (let folder = dirname(prefab); folder !== dirname(folder); folder = dirname(folder)) above.push(folder);
  const top =
    above.find(
      (folder) =>
        /^(Assets|Packages|Library)$/.test(basename(folder)) && existsSync(join(folder, '../ProjectSettings')),
    ) ?? above.find((folder) => basename(folder) === 'Assets' && !existsSync(`${folder}.meta`));
  if (top) return { path: dirname(top), isWhole: true };
  // Every folder of a package has a `.meta` beside it, but for its top one.
  return { path: above.find((folder) => !existsSync(`${folder}.meta`)) ?? dirname(prefab), isWhole: false };
}

export function projectFiles({ path: root, isWhole }: ProjectRoot): ProjectFiles {
  return {
    async list(folder) {
      const entries = await readdir(join(root, folder), { withFileTypes: true }).catch(() => []);
      const only = isWhole && Object.hasOwn(assetFolders, folder) ? assetFolders[folder] : undefined;
      const kept = entries.filter(({ name }) => only?.includes(name) ?? true);
      return {
        files: kept
          .filter((entry) => entry.isFile())
          .map(({ name }) => name)
          .sort(),
        folders: kept
          .filter((entry) => entry.isDirectory())
          .map(({ name }) => name)
          .sort(),
      };
    },
    async read(path) {
      try {
        const target = await realpath(join(root, path));
        if (!isWithin(root, target)) throw new Error('it links to a file outside the project');
        return await readRegularFile(target, unityLimits.textBytes);
      } catch (error) {
        throw new Error(plainCause(error), { cause: error });
      }
    },
  };
}
