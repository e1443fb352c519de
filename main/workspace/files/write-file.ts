import { writeFile } from 'node:fs/promises';
import writeFileAtomic from 'write-file-atomic';
import { limits } from '../../../modules/base/limits';
import { fileError } from './file-error';

/** Leaves the old file or the new one, whole. Follows a symbolic link, and keeps the file's mode. */
export function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  // The library calls write() once and ignores a short count, so on a disk that fills up it would rename a
  // truncated file into place. Its hook lets writeFile, which writes everything or fails, fill the file instead.
  return writeFileAtomic(path, '', { tmpfileCreated: (temporary) => writeFile(temporary, content) });
}

export async function writeEffectText(path: string, text: string): Promise<void> {
  try {
    if (Buffer.byteLength(text) > limits.fileBytes) throw new Error('it would be too large to open again');
    await writeWhole(path, text);
  } catch (error) {
    throw fileError(path, 'saved', error);
  }
}
