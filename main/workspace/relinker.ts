import { readdir } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'pathe';
import type { FileAccess } from './files/file-access';
import { kindOf } from './nearest-folder';

/** In the disk's own letter case, since an effect made on Windows may spell a name in another. */
async function fileAt(folder: string, way: string): Promise<string | undefined> {
  let path = folder;
  for (const part of way.split('/')) {
    const names = await readdir(path).catch((): string[] => []);
    const name = names.includes(part) ? part : names.find((other) => other.toLowerCase() === part.toLowerCase());
    if (name === undefined) return undefined;
    path = join(path, name);
  }
  return (await kindOf(path)) === 'file' ? path : undefined;
}

/** Looks for lost files in the folder in which the user has just found one. */
export class Relinker {
  /** The user's choice in the Relink dialog. It allows one search. */
  found: string | undefined;

  constructor(private readonly files: FileAccess) {}

  /** The new path of `lost`, and of each of the `named` files that is lost too and lies there. */
  async findOthers(lost: string, named: readonly string[]): Promise<Record<string, string>> {
    const { found } = this;
    if (found === undefined) throw new Error('No file was chosen to relink.');
    this.found = undefined;
    const stamps = await this.files.assetStamps([...named]);
    const others = named.filter((path, i) => path !== lost && stamps[i] === '');
    const moved = { [lost]: found };
    for (const other of others) {
      // Two files of one name are different files, and only their places tell which is which.
      const isNameOwn = [lost, ...others].filter((path) => basename(path) === basename(other)).length === 1;
      const path =
        (await fileAt(dirname(found), relative(dirname(lost), other))) ??
        (isNameOwn ? await fileAt(dirname(found), basename(other)) : undefined);
      if (path !== undefined) moved[other] = this.files.allowAsset(path);
    }
    return moved;
  }
}
