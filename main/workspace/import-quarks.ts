import { realpath } from 'node:fs/promises';
import { importQuarks, mostQuarksBytes } from '../../modules/authoring/quarks/import-quarks';
import { fileError } from './files/file-error';
import { readRegularFile } from './files/read-file';
import { type ReadPrefab, unplaced } from './unity/import-file';

/** Reads a file of three.quarks, and writes nothing. */
export async function readQuarks(file: string): Promise<ReadPrefab> {
  const bytes = await readRegularFile(file, mostQuarksBytes).catch((error) =>
    Promise.reject(fileError(file, 'read', error)),
  );
  return { ...importQuarks(bytes, file, unplaced), sources: [await realpath(file)] };
}
