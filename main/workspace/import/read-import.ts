/** The one way in for another program's file, for the command and the editor. Nothing is written here. */
import { realpath } from 'node:fs/promises';
import { importQuarks } from '../../../modules/authoring/quarks/import-quarks';
import {
  importableJsonOf,
  mostJsonBytes,
  type UnityKind,
  unityKindOf,
} from '../../../modules/authoring/recognize/recognize';
import { EffectError } from '../../../modules/base/effect-error';
import { fileError } from '../files/file-error';
import { readRegularFile } from '../files/read-file';
import { readStart } from '../files/read-start';
import { type ReadPrefab, readPrefab, unplaced } from '../unity/import-file';

export type ReadImport = ReadPrefab;

const failing = (file: string) => (error: unknown) => Promise.reject(fileError(file, 'read', error));

/** By its content. Whatever is not Unity's is read as JSON, which refuses other files by name. */
export async function importKindOf(file: string): Promise<UnityKind | 'json'> {
  return unityKindOf(await readStart(file, 4096).catch(failing(file)), file) ?? 'json';
}

async function readJson(bytes: Uint8Array, name: string): Promise<ReadImport> {
  const { kind, json } = importableJsonOf(bytes, name);
  if (kind === 'babylon')
    throw new EffectError(`${name}: this is a particle system of Babylon.js, which Kunai cannot convert.`);
  return { ...importQuarks(json, name, unplaced), sources: [] };
}

/** `project` is where its textures and other files may be looked for. */
export async function readImport(file: string, project?: string): Promise<ReadImport> {
  if ((await importKindOf(file)) !== 'json') return readPrefab(file, project);
  const read = await readJson(await readRegularFile(file, mostJsonBytes).catch(failing(file)), file);
  return { ...read, sources: [await realpath(file), ...read.sources] };
}

/** For a file that a browser has sent, whose place is not known. */
export async function readSentImport(bytes: Uint8Array, name: string): Promise<ReadImport> {
  if (!unityKindOf(bytes.subarray(0, 4096), name)) return readJson(bytes, name);
  throw new EffectError(
    `${name}: a browser hides where a dropped file is, so its project cannot be found. Use Import.`,
  );
}
