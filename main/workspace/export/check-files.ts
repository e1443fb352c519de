import { basename } from 'node:path';
import { builtinNames } from '../../../modules/assets/images/builtin-textures';
import { checkImage } from '../../../modules/assets/images/decode-image';
import { imageFile, urisOf } from '../../../modules/assets/models/gltf-buffers';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { loadAssets } from '../../../modules/authoring/play/load-assets';
import { EffectError } from '../../../modules/base/effect-error';
import { causeOf } from '../../../modules/base/report';
import { type AssetUse, assetsUsedBy, assetUses, showsImagesOf } from '../../../modules/format/asset-uses';
import type { Effect } from '../../../modules/format/effect';
import { builtinPrefix, isFileReference } from '../../../modules/format/builtin';
import { printable } from '../files/file-error';
import { hasExtension } from '../files/file-types';
import { gltfAt, usedFiles } from '../files/used-files';
import { versionOf } from '../files/version-of';

const builtinTextures = builtinNames.filter((name) => name !== 'missing').map((name) => builtinPrefix + name);

/** By their content, so that a texture which fifty effects share is decoded once. */
const soundImages = new Set<string>();

/** Says what is wrong with a texture, or with a part of a model. */
async function faultOf(reference: string, readBytes: ReadBytes): Promise<string | undefined> {
  if (!isFileReference(reference)) {
    const isKnown = builtinTextures.includes(reference.toLowerCase());
    return isKnown ? undefined : `${reference}: the built-in textures are ${builtinTextures.join(', ')}.`;
  }
  try {
    const bytes = await readBytes(reference);
    const version = versionOf(bytes);
    if (hasExtension(reference, ['bin']) || soundImages.has(version)) return undefined;
    await checkImage(bytes);
    soundImages.add(version);
    return undefined;
  } catch (error) {
    const cause = `${causeOf(error).replace(/\.$/, '')}.`;
    return cause.includes(`${basename(reference)}: `) ? cause : `${reference}: ${cause}`;
  }
}

/** A model loads without an image that it may not read, and is then drawn plain. */
async function refusedImageOf(reference: string, readBytes: ReadBytes): Promise<string | undefined> {
  const model = await gltfAt(reference, readBytes);
  for (const uri of model ? urisOf(model, 'images') : []) {
    try {
      imageFile(reference, uri);
    } catch (error) {
      return `${reference}: its texture ${uri.slice(0, 200)}: ${causeOf(error)}.`;
    }
  }
  return undefined;
}

/** Names the owner, field and cause of each texture and model in use that does not load. */
export async function fileFaults(effect: Effect, readBytes: ReadBytes): Promise<string[]> {
  const warnings = (await loadAssets(effect, readBytes))?.warningsFor(effect) ?? [];
  const faults = new Map<string, string>();
  const say = ({ owner, field }: AssetUse, fault: string | undefined): void => {
    const place = `${owner}: ${field}`;
    if (fault && !faults.has(place)) faults.set(place, printable(`${place}: ${fault}`));
  };
  for (const use of assetsUsedBy(effect)) {
    const kinds = use.animation ? [use.kind, 'animation'] : [use.kind];
    say(use, warnings.find(({ kind, reference }) => kinds.includes(kind) && reference === use.reference)?.message);
  }
  const images = assetUses(effect).flatMap((use) => (use.kind === 'image' ? { use, reference: use.reference } : []));
  const parts = (await usedFiles(effect, readBytes)).filter(({ use, reference }) => reference !== use.reference);
  const checked = new Map<string, string | undefined>();
  for (const { use, reference } of [...images, ...parts]) {
    if (!checked.has(reference)) checked.set(reference, await faultOf(reference, readBytes));
    say(use, checked.get(reference));
  }
  for (const use of assetUses(effect).filter(({ reference }) => showsImagesOf(effect, reference))) {
    say(use, await refusedImageOf(use.reference, readBytes));
  }
  return [...faults.values()];
}

/** Nobody can mend an export, so all of them must load. */
export async function checkFiles(effect: Effect, readBytes: ReadBytes): Promise<void> {
  const faults = await fileFaults(effect, readBytes);
  if (faults.length > 0) throw new EffectError(`Nothing was exported. ${faults.join('\n')}`);
}
