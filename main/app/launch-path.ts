import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The file that a command line names. Linux file managers may name it by URL. */
export function launchPathOf(argv: string[], folder: string, isDefaultApp: boolean): string | undefined {
  // Run as `electron . FILE`, the first word that is not a flag is the app itself.
  const word = argv.slice(1).filter((word) => !word.startsWith('-'))[isDefaultApp ? 1 : 0];
  if (word === undefined) return undefined;
  return word.startsWith('file:///') ? fileURLToPath(word) : resolve(folder, word);
}
