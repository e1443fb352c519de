import { dirname, join, normalize } from 'pathe';
import { partsOf } from '../../../modules/assets/models/model-parts';
import type { Bundle } from '../../../modules/format/bundle/read-bundle';
import { mapReferences, referencedFiles } from '../../../modules/format/references';
import { serializeEffect } from '../../../modules/format/write';
import { assetExtensions, hasExtension } from './file-types';
import type { Outputs } from './write-outputs';

export type KeepFiles = (files: Outputs) => Promise<string>;

/**
 * The editor works on files, so a bundle's are put in a folder: those that its effect uses, and nothing else that it
 * holds. Returns the effect's text, with absolute references.
 */
export async function unpackBundle({ effect, files }: Bundle, keep: KeepFiles): Promise<string> {
  const assets = referencedFiles(effect)
    .map(normalize)
    .filter((name) => files.has(name) && hasExtension(name, assetExtensions));
  const parts = assets.flatMap((name) => partsOf(name, files.get(name)!).map((part) => join(dirname(name), part)));
  const used = [...files].filter(([name]) => assets.includes(name) || parts.includes(name));
  const folder = await keep(new Map(used));
  return serializeEffect(mapReferences(effect, (reference) => join(folder, reference)));
}
