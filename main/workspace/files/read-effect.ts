/** An effect on disk is a `.vfx` or a bundle. */
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { expandNested } from '../../../modules/compiler/nesting/expand-nested';
import type { Effect } from '../../../modules/format/effect';
import { parseEffect } from '../../../modules/format/read';
import { filesBeside } from './asset-reader';
import { bundleAt } from './bundle-at';
import { namingForeignFile } from './foreign-file';
import { readEffectText } from './read-file';

export { bundleAt };

/** With its groups and its references to nested effects. */
export async function readSavedEffect(path: string): Promise<Effect> {
  return (await bundleAt(path))?.effect ?? parseEffect(await readEffectText(path), path);
}

/**
 * As it plays, with its nested effects expanded. `readerFor` gives its textures and models. `watch` is told of each
 * nested file on disk, before it can fail for it.
 */
export async function readEffect(path: string, watch?: (nested: string) => void): Promise<Effect> {
  const bundle = await namingForeignFile(path, () => bundleAt(path));
  if (bundle) return expandNested(bundle.effect, bundle.readBytes, path);
  const saved = await namingForeignFile(path, async () => parseEffect(await readEffectText(path), path));
  const files = filesBeside(saved, path);
  const readBytes: ReadBytes = (reference) => {
    const nested = files.pathOf(reference);
    if (nested !== undefined) watch?.(nested);
    return files.readBytes(reference);
  };
  return expandNested(saved, readBytes, path);
}
