import { dirname } from 'node:path';
import { limits } from '../../../modules/base/limits';
import { fileError } from './file-error';
import { withFolderLock } from './folder-lock';
import { realPathOf } from './project';
import { replaceFiles } from './replace-files';

/** Asked just before the write, while no other Kunai can change the file. */
type Condition = () => Promise<boolean>;

/** The last write of each path that is under way, so that an earlier one cannot overtake it. */
const lastWrites = new Map<string, Promise<unknown>>();

/**
 * Leaves the old file or the new one, whole. Follows a symbolic link, and keeps the file's mode. Returns whether
 * `mayWrite` let it.
 */
export async function writeWhole(path: string, content: string | Uint8Array, mayWrite?: Condition): Promise<boolean> {
  const write = async (): Promise<boolean> => {
    const target = await realPathOf(path);
    return withFolderLock(dirname(target), async () => {
      if (mayWrite && !(await mayWrite())) return false;
      await replaceFiles([{ path: target, content }]);
      return true;
    });
  };
  const written = (lastWrites.get(path) ?? Promise.resolve()).then(write, write);
  lastWrites.set(path, written);
  try {
    return await written;
  } catch (error) {
    throw fileError(path, 'saved', error);
  } finally {
    if (lastWrites.get(path) === written) lastWrites.delete(path);
  }
}

export async function writeEffectText(path: string, text: string, mayWrite?: Condition): Promise<boolean> {
  if (Buffer.byteLength(text) > limits.fileBytes) throw fileError(path, 'saved', 'it would be too large to open again');
  return writeWhole(path, text, mayWrite);
}
