import { mkdir } from 'node:fs/promises';
import { dirname, join, normalize } from 'pathe';
import { partsOf } from '../../../modules/assets/models/model-parts';
import type { Bundle } from '../../../modules/format/bundle/read-bundle';
import { mapReferences, referencedFiles } from '../../../modules/format/references';
import { serializeEffect } from '../../../modules/format/write';
import { assetExtensions, hasExtension } from './file-types';
import { versionOf } from './version-of';
import { writeOutputs } from './write-outputs';

/**
 * The editor works on files, so a bundle's are put below `parent`: those that its effect uses, and nothing else that it
 * holds. Returns the effect's text, with absolute references.
 */
export async function unpackBundle({ effect, files }: Bundle, parent: string): Promise<string> {
  const assets = referencedFiles(effect)
    .map(normalize)
    .filter((name) => files.has(name) && hasExtension(name, assetExtensions));
  const parts = assets.flatMap((name) => partsOf(name, files.get(name)!).map((part) => join(dirname(name), part)));
  const used = [...files].filter(([name]) => assets.includes(name) || parts.includes(name));
  const folder = join(parent, versionOf(used.map(([name, bytes]) => name + versionOf(bytes)).join()).slice(0, 16));
  await mkdir(parent, { recursive: true, mode: 0o700 });
  await writeOutputs(folder, new Map(used), true);
  return serializeEffect(mapReferences(effect, (reference) => join(folder, reference)));
}
