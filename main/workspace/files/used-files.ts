import { dirname, join } from 'node:path';
import { partsOf } from '../../../modules/assets/models/model-parts';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { type AssetUse, assetUses } from '../../../modules/format/asset-uses';
import type { Effect } from '../../../modules/format/effect';
import { isFileReference, referencedFiles } from '../../../modules/format/references';
import { hasExtension } from './file-types';

export interface FileInUse {
  /** As the effect names it. A model's buffer or image is named from the model's folder on. */
  readonly reference: string;
  /** The first field that uses it, or that uses the model that it is a part of. */
  readonly use: AssetUse;
}

/** An effect, and the way to its files. */
export interface EffectSource {
  readonly effect: Effect;
  readonly readBytes: ReadBytes;
  /** None until it is saved. */
  readonly path?: string;
  /** Where the file of a reference lies on disk. None for one that is in a bundle. */
  pathOf(reference: string): string | undefined;
}

async function withParts(reference: string, readBytes: ReadBytes): Promise<string[]> {
  const model = hasExtension(reference, ['gltf', 'glb']) && (await readBytes(reference).catch(() => undefined));
  const parts = model ? partsOf(reference, model) : [];
  return [reference, ...parts.map((part) => join(dirname(reference), part).replaceAll('\\', '/'))];
}

/** Every file that the effect uses, each once, with the parts of its models. They need not all exist. */
export async function usedFiles(effect: Effect, readBytes: ReadBytes): Promise<FileInUse[]> {
  const found = new Map<string, FileInUse>();
  for (const use of assetUses(effect)) {
    if (!isFileReference(use.reference) || found.has(use.reference)) continue;
    for (const reference of await withParts(use.reference, readBytes)) {
      if (!found.has(reference)) found.set(reference, { reference, use });
    }
  }
  return [...found.values()];
}

/** What no output may replace: the effect's file and all that it names, since a module that is off can be turned on. */
export async function sourceFiles({ effect, readBytes, path, pathOf }: EffectSource): Promise<string[]> {
  const references = [];
  for (const reference of referencedFiles(effect)) references.push(...(await withParts(reference, readBytes)));
  return [path, ...references.map(pathOf)].filter((file) => file !== undefined);
}
