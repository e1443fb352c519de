/** Temporary files and folders. Each name says which process made it, so what a killed one left can be cleared. */
import { randomBytes } from 'node:crypto';
import { lstat, readdir, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { versionOf } from './version-of';

const thisMachine = versionOf(hostname()).slice(0, 6);
const namePattern = /^\.kunai-([\da-f]{6})-(\d+)-[\da-f]{8}\.(tmp|lock)$/;
/** Whether another machine's process lives cannot be asked, so its files go by their age. */
const longestLife = 24 * 3600 * 1000;

/** The dot hides it from file managers and from Unity. */
export function temporaryPath(folder: string, extension: 'tmp' | 'lock' = 'tmp'): string {
  return join(folder, `.kunai-${thisMachine}-${process.pid}-${randomBytes(4).toString('hex')}.${extension}`);
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** In milliseconds, and `Infinity` for what is gone. A server's clock may be ahead. */
export function ageOf(path: string): Promise<number> {
  return lstat(path).then(
    ({ mtimeMs }) => Math.abs(Date.now() - mtimeMs),
    () => Infinity,
  );
}

/** Removes what ended processes left in a folder, unless it is still wanted. Returns the other temporary paths there. */
export async function clearLeftovers(folder: string, isWanted = (_name: string): boolean => false): Promise<string[]> {
  const kept: string[] = [];
  for (const name of await readdir(folder).catch(() => [])) {
    const [, machine, pid] = namePattern.exec(name) ?? [];
    if (!machine) continue;
    const path = join(folder, name);
    const isLeft = machine === thisMachine ? !isRunning(Number(pid)) : (await ageOf(path)) > longestLife;
    if (isLeft && !isWanted(name)) await rm(path, { recursive: true, force: true }).catch(() => undefined);
    else kept.push(path);
  }
  return kept;
}
