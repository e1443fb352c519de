/** What a bundle may hold. The writer and the reader keep the same rules. */
import { limits } from '../../base/limits';

export const effectEntry = 'effect.vfx';

const unsafePart = /^$|[. ]$|[\\:*?"<>|\p{Cc}]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu;

export const quoted = (name: string): string => JSON.stringify(name.slice(0, 200));

/** Whether it names a file inside the bundle, and would on any platform's disk. That rules out `..`, roots and drives. */
export function isEntryName(name: string): boolean {
  return name.length <= limits.pathLength && !name.split('/').some((part) => unsafePart.test(part));
}

export function checkBundleSize(bytes: number): void {
  if (bytes > limits.bundleBytes) throw new Error(`it is larger than the limit of ${limits.bundleBytes / 2 ** 20} MiB`);
}

/** Throws the cause. */
export function checkEntries(entries: readonly { name: string; size: number }[]): void {
  if (entries.length > limits.bundleEntries) throw new Error(`it holds more than ${limits.bundleEntries} files`);
  const taken = new Set<string>();
  for (const { name, size } of entries) {
    const limit = name === effectEntry ? limits.fileBytes : limits.imageBytes;
    if (!isEntryName(name)) throw new Error(`its entry ${quoted(name)} is not a plain path inside the bundle`);
    if (taken.has(name.toLowerCase())) throw new Error(`it holds ${quoted(name)} twice`);
    if (size > limit) throw new Error(`its entry ${quoted(name)} is larger than the limit of ${limit / 2 ** 20} MiB`);
    taken.add(name.toLowerCase());
  }
  checkBundleSize(entries.reduce((sum, { size }) => sum + size, 0));
}
