import { dirname, join, normalize } from 'pathe';
import { partsOf } from '../../../modules/assets/models/model-parts';
import { expandNested } from '../../../modules/compiler/nesting/expand-nested';
import { type Bundle, checkInside } from '../../../modules/format/bundle/read-bundle';
import { nestedFilesOf } from '../../../modules/format/nesting';
import { mapReferences, referencedFiles } from '../../../modules/format/references';
import { serializeEffect } from '../../../modules/format/write';
import { assetExtensions, hasExtension } from './file-types';
import type { Outputs } from './write-outputs';

export type KeepFiles = (files: Outputs) => Promise<string>;

/**
 * The editor works on files, so a bundle's are put in a folder: those that its effect uses, and nothing else that it
 * holds. Returns the effect's text, with absolute references.
 */
export async function unpackBundle(bundle: Bundle, keep: KeepFiles): Promise<string> {
  const { files, readBytes } = bundle;
  // Kunai's own bundles nest nothing. In one that was zipped by hand, what the nested effects name must lie inside too.
  const effect = nestedFilesOf(bundle.effect).length > 0 ? await expandNested(bundle.effect, readBytes) : bundle.effect;
  checkInside(effect, effect.name);
  const assets = referencedFiles(effect)
    .map(normalize)
    .filter((name) => files.has(name) && hasExtension(name, assetExtensions));
  const parts = assets.flatMap((name) => partsOf(name, files.get(name)!).map((part) => join(dirname(name), part)));
  const used = [...files].filter(([name]) => assets.includes(name) || parts.includes(name));
  const folder = await keep(new Map(used));
  return serializeEffect(mapReferences(effect, (reference) => join(folder, reference)));
}
