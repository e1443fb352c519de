import { win32 } from 'node:path';
import { parseEffect } from '../../modules/prefab/read';
import { referencedFiles, resolveReference } from '../../modules/prefab/references';
import type { OpenedFile, SaveRequest } from '../host-api';
import { AssetReader } from './asset-reader';
import { fileError } from './file-error';
import { portablePath } from './portable-path';
import { readEffectText } from './read-file';
import { writeEffectText } from './write-file';

/** Windows signs in to any share that a path names, so an effect may refer only to the one that it is on. */
export function isOnAnotherShare(path: string, effectPath: string): boolean {
  const rootOf = (anyPath: string): string => win32.parse(anyPath).root.toLowerCase();
  return path.startsWith('//') && rootOf(path) !== rootOf(effectPath);
}

/**
 * What the page may read and write. `open`, `allowSaving` and `allowAsset` widen that, so they take only paths that
 * came from the user, never from the page.
 */
export class FileAccess {
  private readonly assets = new AssetReader();
  private readonly writable = new Set<string>();

  constructor(private readonly launchPath?: string) {}

  async launchFile(): Promise<OpenedFile | null> {
    if (this.launchPath === undefined) return null;
    const path = portablePath(this.launchPath);
    // Asking again allows nothing new, or the page could save a reference to any image and then read it.
    return this.writable.has(path) ? { path, text: await readEffectText(path) } : this.open(path);
  }

  async open(chosenPath: string): Promise<OpenedFile> {
    const path = portablePath(chosenPath);
    const text = await readEffectText(path);
    for (const reference of referencedFiles(parseEffect(text, path))) {
      const asset = portablePath(resolveReference(path, reference));
      if (!isOnAnotherShare(asset, path)) this.assets.allow(asset);
    }
    return { path: this.allowSaving(path), text };
  }

  allowSaving(chosenPath: string): string {
    const path = portablePath(chosenPath);
    this.writable.add(path);
    return path;
  }

  allowAsset(chosenPath: string): string {
    const path = portablePath(chosenPath);
    this.assets.allow(path);
    return path;
  }

  readAsset(path: string): Promise<Uint8Array<ArrayBuffer>> {
    return this.assets.read(path);
  }

  async save({ path: requestedPath, text }: SaveRequest): Promise<void> {
    const path = portablePath(requestedPath);
    if (!this.writable.has(path)) throw fileError(path, 'saved', 'it was not opened or chosen for saving');
    await writeEffectText(path, text);
  }
}
