import { printable } from '../../workspace/files/file-error';
import type { Progress } from '../../workspace/export/export-folder';

/** On stderr, so that stdout holds only the result. */
export function printProgress({ done, total, name }: Progress): void {
  console.error(printable(`[${done + 1}/${total}] ${name}`));
}
