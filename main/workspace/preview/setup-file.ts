/** `NAME.preview.json`, beside an effect. In memory its references are absolute, and in the file they are relative. */
import { lstat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { dequal } from 'dequal';
import { bareMesh } from '../../../modules/format/bare-mesh';
import { bareSystem, type Effect, formatName, formatVersion } from '../../../modules/format/effect';
import { effectFromJson } from '../../../modules/format/read';
import { referenceTo, resolveReference } from '../../../modules/format/references';
import {
  emptySetup,
  mapSetupFiles,
  parseSetup,
  type PreviewSetup,
  serializeSetup,
  setupPathOf,
} from '../../../modules/protocol/preview-setup';
import { fileError } from '../files/file-error';
import { isOnAnotherShare, portablePath } from '../files/portable-path';
import { readEffectText } from '../files/read-file';
import { writeOutputs } from '../files/write-outputs';

/** The empty setup if there is no file. The user never chose this one by name, so a link is not followed. */
export async function readSetup(effectPath: string): Promise<PreviewSetup> {
  const path = setupPathOf(portablePath(effectPath));
  const found = await lstat(path).catch(() => undefined);
  if (!found) return emptySetup;
  if (found.isSymbolicLink()) throw fileError(path, 'read', 'it is a link');
  return mapSetupFiles(parseSetup(await readEffectText(path), path), (reference) => {
    const file = portablePath(resolveReference(path, reference));
    if (isOnAnotherShare(file, path)) throw fileError(file, 'read', 'it is on another share than the effect');
    return file;
  });
}

/** The empty setup needs no file. */
export function writeSetup(effectPath: string, setup: PreviewSetup): Promise<void> {
  const path = setupPathOf(portablePath(effectPath));
  const text = dequal(setup, emptySetup)
    ? null
    : serializeSetup(mapSetupFiles(setup, (file) => referenceTo(path, file)));
  return writeOutputs(dirname(path), new Map([[basename(path), text]]), true);
}

/** An effect that uses just the setup's files, so that the guards round an effect's files apply to them as they are. */
export function effectUsingFilesOf({ backdrop, level, character, prop }: PreviewSetup): Effect {
  const system = bareSystem();
  return {
    ...effectFromJson({ format: formatName, version: formatVersion }),
    systems: [{ ...system, name: 'Preview backdrop', material: { ...system.material, texture: backdrop } }],
    meshes: Object.entries({ level, character, prop }).map(([name, model]) => ({
      ...bareMesh(),
      name: `Preview ${name}`,
      model,
    })),
  };
}
