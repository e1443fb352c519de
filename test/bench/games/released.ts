import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const releasedCommit = '83ae4aab581e45cfda6ecde4cc978af4cbfa3979';

/** Among the packages, which git, the linter and the tests leave alone, and where the release finds its own. */
export const cacheFolder = resolve('node_modules/.cache/kunai-bench');

/** The released library and its assets, built once from this repository's history, if that holds the commit. */
export function obtainReleased(): string | undefined {
  const folder = join(cacheFolder, releasedCommit);
  if (existsSync(folder)) return folder;
  if (spawnSync('git', ['cat-file', '-e', releasedCommit]).status !== 0) return undefined;
  mkdirSync(cacheFolder, { recursive: true });
  const source = mkdtempSync(join(cacheFolder, 'source-'));
  try {
    execFileSync('git', ['archive', '--output', join(source, 'source.tar'), releasedCommit]);
    execFileSync('tar', ['-xf', 'source.tar'], { cwd: source });
    const env = { ...process.env, KUNAI_DIST: 'dist' };
    execFileSync(process.execPath, [resolve('tools/build-library.js')], { cwd: source, env });
    renameSync(source, folder);
  } finally {
    rmSync(source, { recursive: true, force: true });
  }
  return folder;
}
