import { mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { fileError } from '../files/file-error';
import { writeWhole } from '../files/write-file';

/** `undefined` if the file is missing or damaged: nothing in the profile may keep the editor from starting. */
export async function readJson<Value>(
  path: string,
  schema: { parse(json: unknown): Value },
): Promise<Value | undefined> {
  try {
    return schema.parse(JSON.parse(await readFile(path, 'utf8')));
  } catch {
    return undefined;
  }
}

export async function writeJson(path: string, value: unknown): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeWhole(path, JSON.stringify(value));
  } catch (error) {
    throw fileError(path, 'saved', error);
  }
}
