import { fileURLToPath } from 'node:url';

/** A file of the build, by its path from `dist/main/`, where all of this code runs once bundled. */
const built = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export const buildFolder = built('..');
export const pagesFolder = built('../pages');
export const electronMainScript = built('electron.js');
export const preloadScript = built('preload.cjs');
