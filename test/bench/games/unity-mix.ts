import { existsSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { placedBeside, readPrefab } from '../../../main/workspace/unity/import-file';
import { serializeEffect } from '../../../modules/format/write';
import type { Files } from './files';
import { seededRandom } from './places';

export const unityFolder = resolve('../shared/unity');

/** Imports some of the prefabs that have particles, picked by the seed or named, and gives their addresses. */
export async function importMix(files: Files, seed: number, kinds: number, names?: string[]) {
  if (!existsSync(unityFolder)) return [];
  const random = seededRandom(seed);
  const paths = readdirSync(unityFolder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.prefab') && !path.startsWith('not-shuriken'))
    .filter((path) => names?.includes(basename(path, '.prefab')) ?? true)
    .sort()
    .map((path) => ({ path, order: random() }))
    .sort((a, b) => a.order - b.order);
  const urls = [];
  for (const { path } of paths) {
    if (urls.length === (names?.length ?? kinds)) break;
    const read = await readPrefab(join(unityFolder, path)).catch((error: Error) => {
      if (!/no particle system/i.test(error.message)) throw error;
    });
    if (!read) continue;
    const [folder, name] = [`unity-${seed}-${urls.length}`, `${basename(path, '.prefab')}.vfx`];
    const { effect, files: beside } = placedBeside(name, read, () => false);
    for (const [path, content] of beside) files.addFile(`${folder}/${path}`, content);
    urls.push(files.addFile(`${folder}/${name}`, serializeEffect(effect)));
  }
  return urls;
}
