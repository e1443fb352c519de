import { dirname, join } from 'node:path';
import { partsOf } from '../../../modules/assets/models/model-parts';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { type AssetUse, assetUses } from '../../../modules/format/asset-uses';
import type { Effect } from '../../../modules/format/effect';
import { isFileReference } from '../../../modules/format/references';
import { hasExtension } from './file-types';

export interface FileInUse {
  /** As the effect names it. A model's buffer or image is named from the model's folder on. */
  readonly reference: string;
  /** The first field that uses it, or that uses the model that it is a part of. */
  readonly use: AssetUse;
}

/** Every file that the effect uses, each once, with the parts of its models. They need not all exist. */
export async function usedFiles(effect: Effect, readBytes: ReadBytes): Promise<FileInUse[]> {
  const found = new Map<string, FileInUse>();
  for (const use of assetUses(effect)) {
    const { reference } = use;
    if (!isFileReference(reference) || found.has(reference)) continue;
    found.set(reference, { reference, use });
    const model = hasExtension(reference, ['gltf', 'glb']) && (await readBytes(reference).catch(() => undefined));
    for (const part of model ? partsOf(reference, model) : []) {
      const partReference = join(dirname(reference), part).replaceAll('\\', '/');
      if (!found.has(partReference)) found.set(partReference, { reference: partReference, use });
    }
  }
  return [...found.values()];
}
