import { bufferFilesOf, imageFilesOf } from '../../modules/geometry/gltf-buffers';
import type { ReadBytes } from '../../modules/geometry/read-bytes';
import type { Effect } from '../../modules/prefab/effect';
import { referencedFiles, resolveReference } from '../../modules/prefab/references';
import { fileError } from './file-error';
import { hasExtension } from './file-types';
import { portablePath } from './portable-path';
import { readAssetBytes, readModelBuffer } from './read-file';

/** Reads the images and models that it was allowed, and the buffers and textures of each glTF that it has read. */
export class AssetReader {
  private readonly assets = new Set<string>();
  private readonly buffers = new Set<string>();

  allow(path: string): void {
    this.assets.add(portablePath(path));
  }

  async read(requestedPath: string): Promise<Uint8Array<ArrayBuffer>> {
    const path = portablePath(requestedPath);
    if (this.buffers.has(path)) return readModelBuffer(path);
    if (!this.assets.has(path)) throw fileError(path, 'read', 'it was not chosen, and no opened effect refers to it');
    const bytes = await readAssetBytes(path);
    if (hasExtension(path, ['gltf']))
      for (const file of bufferFilesOf(path, bytes)) this.buffers.add(portablePath(file));
    if (hasExtension(path, ['gltf', 'glb'])) for (const file of imageFilesOf(path, bytes)) this.allow(file);
    return bytes;
  }
}

/** Reads an effect's own files by their references. */
export function readerFor(effect: Effect, effectPath: string): ReadBytes {
  const reader = new AssetReader();
  const pathOf = (reference: string): string => resolveReference(portablePath(effectPath), reference);
  for (const reference of referencedFiles(effect)) reader.allow(pathOf(reference));
  return (reference) => reader.read(pathOf(reference));
}
