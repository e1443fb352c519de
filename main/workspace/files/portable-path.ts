import { resolve, sep, win32 } from 'node:path';

/** Absolute, with `/` between folders on every platform. */
export function portablePath(path: string): string {
  return resolve(path).split(sep).join('/');
}

/** Windows signs in to any share that a path names, so an effect may refer only to the one that it is on. */
export function isOnAnotherShare(path: string, effectPath: string): boolean {
  const rootOf = (anyPath: string): string => win32.parse(anyPath).root.toLowerCase();
  return path.startsWith('//') && rootOf(path) !== rootOf(effectPath);
}
