import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { unescape } from 'node:querystring';
import type { FindImage } from '../../../modules/authoring/babylon/textures';
import { hasExtension, imageExtensions } from '../files/file-types';
import { isWithin, projectOf, realPathOf } from '../files/project';
import { readAssetBytes } from '../files/read-file';

/** The whole path first, and at last the name alone. Of a URL, only the path counts. */
function endsOf(link: string): string[] {
  const path = link.replaceAll('\\', '/').replace(/^([a-z][a-z\d+.-]*:)?\/\/[^/]*|^[a-z]:/i, '');
  return [path, unescape(path.replace(/[?#].*/s, ''))].flatMap((spelling) => {
    const parts = spelling.split('/').filter(Boolean).slice(-16);
    return parts.map((_, i) => parts.slice(i).join('/'));
  });
}

/**
 * Looks for the images that an imported file links to: beside it, in `textures/` beside it or its folder, and in
 * `project`. It takes none from outside the file's own project or that folder, and adds those that it takes to `sources`.
 */
export function linkedImages(file: string, project: string | undefined, sources: string[]): FindImage {
  const own = dirname(file);
  const folders = [own, join(own, '..'), ...(project ? [project] : [])].flatMap((folder) => [
    folder,
    join(folder, 'textures'),
  ]);
  const mayTake = async (path: string): Promise<boolean> =>
    (await (await projectOf(file)).holds(path)) ||
    (!!project && isWithin(await realPathOf(project), await realPathOf(path)));
  return async (link) => {
    const paths = endsOf(link).flatMap((end) => folders.map((folder) => join(folder, end)));
    const found = paths.filter((path) => hasExtension(path, imageExtensions) && existsSync(path));
    for (const path of found) {
      if (!(await mayTake(path))) continue;
      sources.push(await realpath(path));
      return readAssetBytes(path);
    }
    if (found.length > 0)
      throw new Error("it lies outside the file's project. Name its folder with --project, or copy it beside the file");
    throw new Error('it is not beside the file, and nothing is downloaded. Put it there and import again');
  };
}
