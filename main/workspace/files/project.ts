/** The project of an effect: the folder whose files may travel with it unasked. All of it goes by real paths. */
import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

const projectMarks = ['.git', 'package.json'];

/** With links followed, and in the disk's own letter case, as far as the path exists. */
export async function realPathOf(path: string): Promise<string> {
  const whole = resolve(path);
  const parent = dirname(whole);
  return realpath(whole).catch(async () =>
    parent === whole ? whole : join(await realPathOf(parent), basename(whole)),
  );
}

/** By their text alone. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

export interface Project {
  readonly folder: string;
  /** Whether the file really lies in the project, whatever links lead to it. */
  holds(path: string): Promise<boolean>;
}

/** The nearest folder above with `.git` or `package.json`, or else the effect's own. The effect need not exist yet. */
export async function projectOf(effectPath: string): Promise<Project> {
  const own = await realPathOf(dirname(resolve(effectPath)));
  const home = await realPathOf(homedir());
  const isTooWide = (folder: string): boolean => isWithin(folder, home) || folder === dirname(folder);
  let marked = own;
  while (!isTooWide(marked) && !projectMarks.some((mark) => existsSync(join(marked, mark)))) marked = dirname(marked);
  const folder = isTooWide(marked) ? own : marked;
  return {
    folder,
    async holds(path) {
      const real = await realPathOf(path);
      // An effect that lies in the home folder itself has only the files beside it.
      return isTooWide(folder) ? dirname(real) === folder : isWithin(folder, real);
    },
  };
}
