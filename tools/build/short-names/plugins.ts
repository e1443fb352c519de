import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import type { Plugin } from 'vite';
import { isForGames } from '../environments.ts';
import { parameterMark, withoutParameterMarks } from './parameter-mark.ts';
import type { Sources } from './rename.ts';

interface Renamed {
  /** Of all the files that it came from. */
  readonly hash: string;
  /** By their paths from the project's folder. */
  readonly texts: Record<string, string>;
}

/** Asking the compiler takes longer than the rest of the build, so its last answer is kept in `cacheFile`. */
async function renamed(sources: Sources, cacheFile: string, tools: readonly string[]): Promise<Renamed> {
  const root = dirname(sources.tsconfig);
  function hashOf(texts: Renamed['texts']): string {
    const hash = createHash('sha256');
    for (const path of [...tools, sources.tsconfig, 'package-lock.json', ...Object.keys(texts)])
      hash.update(existsSync(resolve(root, path)) ? readFileSync(resolve(root, path)) : path);
    return hash.digest('hex');
  }
  const last = existsSync(cacheFile) && (JSON.parse(readFileSync(cacheFile, 'utf8')) as Renamed);
  if (last && last.hash === hashOf(last.texts)) return last;
  const { renameProperties } = await import('./rename.ts');
  const texts = Object.fromEntries([...renameProperties(sources)].map(([path, text]) => [relative(root, path), text]));
  const result = { hash: hashOf(texts), texts };
  mkdirSync(dirname(cacheFile), { recursive: true });
  // Another build may be reading it.
  writeFileSync(cacheFile + process.pid, JSON.stringify(result));
  renameSync(cacheFile + process.pid, cacheFile);
  return result;
}

/**
 * For the library: properties that only its own code can know get short names. A game's minifier cannot do that, since
 * it takes the types to tell which they are.
 */
export function shortNames(sources: Sources): Plugin[] {
  let texts: Renamed['texts'];
  return [
    {
      name: 'kunai:short-names',
      enforce: 'pre',
      applyToEnvironment: isForGames,
      async buildStart() {
        const { cacheDir, configFileDependencies } = this.environment.config;
        ({ texts } = await renamed(sources, resolve(cacheDir, 'short-names.json'), configFileDependencies.toSorted()));
      },
      load: {
        filter: { id: /\.ts$/ },
        handler(id) {
          return texts[relative(dirname(sources.tsconfig), id)] ?? this.error(`The compiler did not see ${id}.`);
        },
      },
    },
    {
      name: 'kunai:parameter-marks',
      applyToEnvironment: isForGames,
      transform: { filter: { code: parameterMark }, handler: withoutParameterMarks },
    },
  ];
}
