import { strToU8, type Zippable, zipSync } from 'fflate';
import { basename, dirname, extname, join, normalize } from 'pathe';
import { packSprites } from './atlas/pack-sprites';
import { partsOf } from '../assets/models/model-parts';
import type { ReadBytes } from '../assets/read-bytes';
import { OutputFiles } from './output-files';
import { withoutUnusedFiles } from './unused-files';
import { causeOf, type Note } from '../base/report';
import { showsImagesOf } from '../format/asset-uses';
import type { Effect } from '../format/effect';
import { EffectError } from '../base/effect-error';
import { mapReferences, referencedFiles } from '../format/references';
import { serializeEffect } from '../format/write';
import { checkBundleSize, checkEntries, effectEntry } from '../format/bundle/layout';

export interface WrittenBundle {
  readonly bytes: Uint8Array;
  /** Textures, models and their parts. */
  readonly files: number;
  /** The sprites of each atlas. */
  readonly atlases: readonly (readonly string[])[];
  /** The files that it names and does not use. */
  readonly notes: readonly Note[];
}

/** In local time, as a zip holds it, so it is the same in every time zone. */
const fixedTime = new Date(2000, 0, 1, 12);
const packedAlready = /\.(png|jpe?g|webp|avif|gif)$/i;

/** A game cannot mend a bundle, so a file that cannot be had stops the export. */
async function readWhole(reference: string, readBytes: ReadBytes): Promise<Uint8Array> {
  try {
    const bytes = await readBytes(reference);
    if (new TextDecoder().decode(bytes.subarray(0, 64)).includes('git-lfs')) throw new Error('it is a Git LFS pointer');
    return bytes;
  } catch (error) {
    const cause = causeOf(error).replace(/\.$/, '');
    throw new Error(cause.includes(basename(reference)) ? cause : `${reference}: ${cause}`, { cause: error });
  }
}

/** Files keep their own names, and nothing of the folders that they came from. */
async function gather(given: Effect, readBytes: ReadBytes): Promise<Map<string, Uint8Array>> {
  const effect = mapReferences(given, (reference) => normalize(reference));
  const names = new OutputFiles('files');
  const placed = new Map<string, string>();
  const entries = new Map<string, Uint8Array>();
  let size = 0;
  const add = (name: string, bytes: Uint8Array): void => {
    checkBundleSize((size += bytes.length));
    entries.set(name, bytes);
  };
  for (const reference of referencedFiles(effect)) {
    const bytes = await readWhole(reference, readBytes);
    const extension = extname(reference);
    const name = names.add(basename(reference, extension), extension.slice(1).toLowerCase(), '');
    const parts = partsOf(reference, bytes, showsImagesOf(effect, reference));
    // A glTF names its parts itself, so it gets a folder in which they can keep those names.
    const folder = parts.length > 0 ? name.replace('.', '-') : dirname(name);
    placed.set(reference, join(folder, basename(name)));
    add(placed.get(reference)!, bytes);
    for (const part of parts) add(join(folder, part), await readWhole(join(dirname(reference), part), readBytes));
  }
  const text = serializeEffect(mapReferences(effect, (reference) => placed.get(reference)!));
  return new Map([[effectEntry, strToU8(text)], ...entries]);
}

/** The same bytes for the same effect and files, wherever they lie. */
export async function writeBundle(whole: Effect, readBytes: ReadBytes, { atlas = true } = {}): Promise<WrittenBundle> {
  const { effect, notes } = withoutUnusedFiles(whole);
  try {
    const packed = atlas ? await packSprites(effect, readBytes) : { effect, readBytes, atlases: [] };
    const entries = [...(await gather(packed.effect, packed.readBytes))];
    checkEntries(entries.map(([name, { length }]) => ({ name, size: length })));
    const zippable: Zippable = {};
    for (const [name, bytes] of entries) zippable[name] = [bytes, { level: packedAlready.test(name) ? 0 : 6 }];
    const bytes = zipSync(zippable, { mtime: fixedTime });
    checkBundleSize(bytes.length);
    return { bytes, files: entries.length - 1, atlases: packed.atlases, notes };
  } catch (error) {
    throw new EffectError(`The bundle cannot be made: ${causeOf(error)}.`, { cause: error });
  }
}
