import { normalize } from 'pathe';
import { EffectError } from '../../modules/base/effect-error';
import type { Effect } from '../../modules/format/effect';
import { assetsFolder } from '../workspace/built-files';
import { fileFaults } from '../workspace/export/check-files';
import { describeOutside, outsideFiles } from '../workspace/export/consent';
import { sourceOf } from '../workspace/files/asset-reader';
import { printable } from '../workspace/files/file-error';
import { readEffect } from '../workspace/files/read-effect';
import { usedFiles } from '../workspace/files/used-files';

export interface GatheredFile {
  /** From the effect's folder, as the runtime asks for it. */
  readonly path: string;
  readonly bytes: Uint8Array;
}

export interface Gathered {
  readonly effect: Effect;
  readonly files: readonly GatheredFile[];
}

/** Reads and checks what an export would. `watch` is told of each file on disk, before it can fail for it. */
export async function gather(
  file: string,
  allowed: readonly string[],
  watch: (path: string) => void,
): Promise<Gathered> {
  watch(file);
  const { $schema, ...effect } = await readEffect(file, watch);
  const source = await sourceOf(effect, file);
  const references = (await usedFiles(effect, source.readBytes)).map(({ reference }) => reference);
  for (const path of references.flatMap((reference) => source.pathOf(reference) ?? [])) watch(path);

  const outside = await outsideFiles(source, [assetsFolder(), ...allowed]);
  if (outside.files.length > 0) {
    const advice = "To take a file, name its folder in the plugin's option `allow`.";
    throw new EffectError([...describeOutside(source, outside), advice].map(printable).join('\n'));
  }
  const faults = await fileFaults(effect, source.readBytes);
  if (faults.length > 0) throw new EffectError(faults.map((fault) => `${file}: ${fault}`).join('\n'));
  const files = references.map(async (reference) => ({
    path: normalize(reference),
    bytes: await source.readBytes(reference),
  }));
  return { effect, files: await Promise.all(files) };
}
