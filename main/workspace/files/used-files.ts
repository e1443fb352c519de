import { dirname, join } from 'node:path';
import { unescape } from 'node:querystring';
import { urisOf } from '../../../modules/assets/models/gltf-buffers';
import { isGltf, partsOf } from '../../../modules/assets/models/model-parts';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { type AssetUse, assetUses, showsImagesOf } from '../../../modules/format/asset-uses';
import type { Effect } from '../../../modules/format/effect';
import { referencedFiles } from '../../../modules/format/references';
import { isFileReference } from '../../../modules/format/builtin';
import type { NestedUse } from './nested-uses';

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
  /** The effects that were expanded into it. */
  readonly nested?: readonly NestedUse[];
  /** Where the file of a reference lies on disk. None for one that is in a bundle. */
  pathOf(reference: string): string | undefined;
}

/** None for another kind of file, or one that cannot be read. */
export async function gltfAt(reference: string, readBytes: ReadBytes): Promise<Uint8Array | undefined> {
  return isGltf(reference) ? readBytes(reference).catch(() => undefined) : undefined;
}

const beside = (model: string, part: string): string => join(dirname(model), part).replaceAll('\\', '/');

/** Every file that the effect uses, each once, with the parts of its models. They need not all exist. */
export async function usedFiles(effect: Effect, readBytes: ReadBytes): Promise<FileInUse[]> {
  const found = new Map<string, FileInUse>();
  for (const use of assetUses(effect)) {
    if (!isFileReference(use.reference) || found.has(use.reference)) continue;
    const model = await gltfAt(use.reference, readBytes);
    const parts = model ? partsOf(use.reference, model, showsImagesOf(effect, use.reference)) : [];
    for (const reference of [use.reference, ...parts.map((part) => beside(use.reference, part))]) {
      if (!found.has(reference)) found.set(reference, { reference, use });
    }
  }
  return [...found.values()];
}

/** What no output may replace: the effect's file, and all that it and its models name, in use or not. */
export async function sourceFiles({ effect, readBytes, path, pathOf, nested = [] }: EffectSource): Promise<string[]> {
  const references = nested.map(({ reference }) => reference);
  for (const reference of referencedFiles(effect)) {
    const model = await gltfAt(reference, readBytes);
    const uris = model ? [...urisOf(model, 'buffers'), ...urisOf(model, 'images')] : [];
    references.push(reference);
    for (const uri of uris) references.push(beside(reference, unescape(uri)));
  }
  return [path, ...references.map(pathOf)].filter((file) => file !== undefined);
}
