import { stat } from 'node:fs/promises';
import { bufferFilesOf, imageFilesOf } from '../../../modules/assets/models/gltf-buffers';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import type { Effect } from '../../../modules/format/effect';
import { parseEffect } from '../../../modules/format/read';
import { referencedFiles, resolveReference } from '../../../modules/format/references';
import { fileError } from './file-error';
import { effectExtensions, hasExtension } from './file-types';
import { isOnAnotherShare, portablePath } from './portable-path';
import { nestedUses } from './nested-uses';
import { bundleAt } from './bundle-at';
import { readAssetBytes, readEffectText, readModelBuffer, readNestedBytes } from './read-file';
import type { EffectSource } from './used-files';

/** None for bytes that are no effect. Whoever asked for them says why. */
function filesNamedIn(bytes: Uint8Array, path: string): string[] {
  try {
    const references = referencedFiles(parseEffect(new TextDecoder().decode(bytes), path));
    return references.map((reference) => portablePath(resolveReference(path, reference)));
  } catch {
    return [];
  }
}

/** Reads the images, models and nested effects that it was allowed, and the files of each glTF and effect that it has read. */
export class AssetReader {
  private readonly assets = new Set<string>();
  private readonly buffers = new Set<string>();

  /** `withheldFrom` gives the files that a nested effect names and must not allow. */
  constructor(private readonly withheldFrom?: (nested: string) => Promise<readonly string[]>) {}

  allows(path: string): boolean {
    return this.assets.has(portablePath(path)) || this.buffers.has(portablePath(path));
  }

  allow(path: string): void {
    this.assets.add(portablePath(path));
  }

  async read(requestedPath: string): Promise<Uint8Array<ArrayBuffer>> {
    const path = portablePath(requestedPath);
    if (!this.allows(path)) {
      throw fileError(path, 'read', 'it was not chosen, and no opened effect refers to it');
    }
    if (this.buffers.has(path)) return readModelBuffer(path);
    if (this.withheldFrom && hasExtension(path, effectExtensions)) return this.readNested(path);
    const bytes = await readAssetBytes(path);
    const buffers = hasExtension(path, ['gltf']) ? bufferFilesOf(path, bytes).map(portablePath) : [];
    const images = hasExtension(path, ['gltf', 'glb']) ? imageFilesOf(path, bytes).map(portablePath) : [];
    for (const file of buffers) this.buffers.add(file);
    for (const file of images) this.allow(file);
    return bytes;
  }

  private async readNested(path: string): Promise<Uint8Array<ArrayBuffer>> {
    const bytes = await readNestedBytes(path);
    const withheld = await this.withheldFrom!(path);
    for (const file of filesNamedIn(bytes, path))
      if (!isOnAnotherShare(file, path) && !withheld.includes(file)) this.allow(file);
    return bytes;
  }

  /** Empty for a file that is not there or not allowed. No inode: in the packaged app each look invents another. */
  async stamp(requestedPath: string): Promise<string> {
    const path = portablePath(requestedPath);
    const found = (this.buffers.has(path) || this.assets.has(path)) && (await stat(path).catch(() => undefined));
    return found ? `${found.size} ${found.mtimeMs} ${found.ctimeMs}` : '';
  }
}

/** Reads the files of a `.vfx` by their references. */
export function filesBeside(effect: Effect, path: string): EffectSource {
  const reader = new AssetReader(async () => []);
  const effectPath = portablePath(path);
  const pathOf = (reference: string): string | undefined => {
    const file = portablePath(resolveReference(effectPath, reference));
    return isOnAnotherShare(file, effectPath) ? undefined : file;
  };
  for (const file of referencedFiles(effect).flatMap((reference) => pathOf(reference) ?? [])) reader.allow(file);
  const readBytes: ReadBytes = async (reference) => {
    const file = pathOf(reference);
    if (file === undefined) throw fileError(reference, 'read', 'it is on another share than the effect');
    return reader.read(file);
  };
  return { effect, path, readBytes, pathOf };
}

/** Reads an effect's own files by their references: from its bundle, or else from beside it. */
export async function sourceOf(effect: Effect, path: string): Promise<EffectSource> {
  const bundle = await bundleAt(path);
  if (bundle) return { effect, path, readBytes: bundle.readBytes, pathOf: () => undefined };
  // The effect has been expanded, so only its file still says what it nests.
  const saved = await readEffectText(path)
    .then((text) => parseEffect(text, path))
    .catch(() => effect);
  const nested = await nestedUses(saved, filesBeside(saved, path).readBytes);
  return { ...filesBeside(effect, path), nested };
}

export function readerFor(effect: Effect, effectPath: string): ReadBytes {
  let source: Promise<EffectSource> | undefined;
  return async (reference) => (await (source ??= sourceOf(effect, effectPath))).readBytes(reference);
}
