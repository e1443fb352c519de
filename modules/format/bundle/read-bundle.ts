import { normalize } from 'pathe';
import type { ReadBytes } from '../../assets/read-bytes';
import type { Effect } from '../effect';
import { EffectError } from '../../base/effect-error';
import { startsAsBundle } from './signature';
import { parseEffect } from '../read';
import { referencedFiles } from '../references';
import { checkBundleSize, checkEntries, effectEntry, isEntryName, quoted } from './layout';
import { listZip } from './unzip';

export interface Bundle {
  readonly effect: Effect;
  /** By name, the effect's own among them. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** Gives the bundle's own files and no others. */
  readonly readBytes: ReadBytes;
}

function unpack(bytes: Uint8Array): Map<string, Uint8Array> {
  checkBundleSize(bytes.length);
  if (!startsAsBundle(bytes)) throw new Error('it is not a zip file');
  const entries = listZip(bytes).filter(({ name }) => !name.endsWith('/'));
  checkEntries(entries);
  if (!entries.some(({ name }) => name === effectEntry)) throw new Error(`it has no ${effectEntry} at its top level`);
  return new Map(entries.map(({ name, read }) => [name, read()]));
}

const refusal = (fileName: string, cause: string): EffectError =>
  new EffectError(`${fileName}: cannot be opened as a bundle: ${cause}.`);

export function checkInside(effect: Effect, fileName: string): void {
  const outside = referencedFiles(effect).find((reference) => !isEntryName(normalize(reference)));
  if (outside !== undefined) throw refusal(fileName, `its effect refers to ${quoted(outside)}, which is outside it`);
}

/** Throws an `EffectError` that names the file and the cause. */
export function readBundle(bytes: Uint8Array, fileName: string): Bundle {
  let files: Map<string, Uint8Array>;
  try {
    files = unpack(bytes);
  } catch (error) {
    throw refusal(fileName, (error as Error).message);
  }
  const effect = parseEffect(new TextDecoder().decode(files.get(effectEntry)), `${fileName}/${effectEntry}`);
  checkInside(effect, fileName);
  const readBytes: ReadBytes = async (reference) =>
    files.get(normalize(reference))?.slice() ?? Promise.reject(new Error('it is not in the bundle'));
  return { effect, files, readBytes };
}
