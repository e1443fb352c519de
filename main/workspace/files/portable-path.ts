import { resolve, sep } from 'node:path';

/** Absolute, with `/` between folders on every platform. */
export function portablePath(path: string): string {
  return resolve(path).split(sep).join('/');
}
