import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A file of the build, by its path from `dist/main/`, where all of this code runs once bundled. */
const built = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export const buildFolder = built('..');
export const pagesFolder = built('../pages');
export const electronMainScript = built('electron.js');
export const preloadScript = built('preload.cjs');

/** Beside the package's manifest, wherever the build was put. */
export function assetsFolder(): string {
  return join(dirname(createRequire(import.meta.url).resolve('kunai-vfx/package.json')), 'assets');
}
