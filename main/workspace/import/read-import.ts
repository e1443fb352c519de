/** The one way in for another program's file, for the command and the editor. Nothing is written here. */
import { realpath } from 'node:fs/promises';
import { importBabylon } from '../../../modules/authoring/babylon/import-babylon';
import type { FindImage } from '../../../modules/authoring/babylon/textures';
import type { Imported } from '../../../modules/authoring/imported';
import { importQuarks } from '../../../modules/authoring/quarks/import-quarks';
import {
  importableJsonOf,
  mostJsonBytes,
  type UnityKind,
  unityKindOf,
} from '../../../modules/authoring/recognize/recognize';
import { raiseAboveGround } from '../../../modules/authoring/raise-above-ground';
import { EffectError } from '../../../modules/base/effect-error';
import { fileError } from '../files/file-error';
import { readRegularFile } from '../files/read-file';
import { readStart } from '../files/read-start';
import { type ReadPrefab, readPrefab, unplaced } from '../unity/import-file';
import { linkedImages } from './linked-images';

export type ReadImport = ReadPrefab;

const failing = (file: string) => (error: unknown) => Promise.reject(fileError(file, 'read', error));

/** By its content. Whatever is not Unity's is read as JSON, which refuses other files by name. */
export async function importKindOf(file: string): Promise<UnityKind | 'json'> {
  return unityKindOf(await readStart(file, 4096).catch(failing(file)), file) ?? 'json';
}

async function readJson(bytes: Uint8Array, name: string, findImage: FindImage): Promise<Imported> {
  const { kind, json } = importableJsonOf(bytes, name);
  return raiseAboveGround(
    kind === 'babylon' ? await importBabylon(json, name, unplaced, findImage) : importQuarks(json, name, unplaced),
  );
}

/** `project` is where its textures and other files may be looked for. */
export async function readImport(file: string, project?: string): Promise<ReadImport> {
  if ((await importKindOf(file)) !== 'json') return raiseAboveGround(await readPrefab(file, project));
  const bytes = await readRegularFile(file, mostJsonBytes).catch(failing(file));
  const sources = [await realpath(file)];
  return { ...(await readJson(bytes, file, linkedImages(file, project, sources))), sources };
}

/** For a file that a browser has sent, whose place is not known. */
export async function readSentImport(bytes: Uint8Array, name: string): Promise<ReadImport> {
  const hidden = 'a browser hides where a dropped file is';
  if (unityKindOf(bytes.subarray(0, 4096), name))
    throw new EffectError(`${name}: ${hidden}, so its project cannot be found. Use Import.`);
  const findImage = (): Promise<never> => Promise.reject(new Error(`${hidden}. Use Import`));
  return { ...(await readJson(bytes, name, findImage)), sources: [] };
}
