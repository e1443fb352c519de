import { existsSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { placedBeside, readPrefab } from '../../../main/workspace/unity/import-file';
import { serializeEffect } from '../../../modules/format/write';
import type { Files } from './files';
import { seededRandom } from './places';
import { obtainReleased } from './released';

export const unityFolder = resolve('../shared/unity');

/** Drops each setting that the release refuses, so that both play the same load. */
async function cutDownFor(released: string) {
  const { runnerImport } = await import('vite');
  const { module } = await runnerImport<any>(join(released, 'modules/prefab/read.ts'), { configFile: false });
  return (text: string): string => {
    for (const json = JSON.parse(text); ;) {
      try {
        module.effectFromJson(json);
        return JSON.stringify(json);
      } catch (error: any) {
        // After the system come a module and its field.
        const depth = error.path.findLastIndex((part: string) => ['systems', 'children'].includes(part));
        const path = error.path.slice(0, depth < 0 ? 1 : depth + 4);
        const [owner, name] = [path.slice(0, -1).reduce((whole: any, part: string) => whole[part], json), path.at(-1)];
        if (!(name in owner)) throw error;
        delete owner[name];
      }
    }
  };
}

/** Imports some of the prefabs that have particles, picked by the seed or named, and gives their addresses. */
export async function importMix(files: Files, seed: number, kinds: number, names?: string[]) {
  if (!existsSync(unityFolder)) return [];
  const released = obtainReleased();
  const cutDown = released && (await cutDownFor(released));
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
    const text = serializeEffect(effect);
    urls.push(files.addFile(`${folder}/${name}`, cutDown ? cutDown(text) : text));
  }
  return urls;
}
