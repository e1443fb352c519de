import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Bundle } from '../../../modules/format/bundle/read-bundle';
import { parseEffect } from '../../../modules/format/read';
import { referencedFiles, resolveReference } from '../../../modules/format/references';
import type { OpenedEffect, OpenedFile, SaveRequest, UntitledEffect } from '../../../modules/protocol/host-api';
import { AssetReader } from './asset-reader';
import { fileError, messageOf } from './file-error';
import { effectExtensions, hasExtension } from './file-types';
import { namingForeignFile } from './foreign-file';
import { isOnAnotherShare, portablePath } from './portable-path';
import { projectOf } from './project';
import { bundleAt } from './read-effect';
import { readEffectText } from './read-file';
import { type KeepFiles, unpackBundle } from './unpack-bundle';
import { versionOf } from './version-of';
import { writeEffectText } from './write-file';

/** An effect that was opened or saved. */
export interface UsedFile {
  path: string;
  /** References that the page wrote into it without the user having chosen them. */
  unchosen: string[];
}

function assetsOf(text: string, path: string): string[] {
  return referencedFiles(parseEffect(text, path)).map((reference) => portablePath(resolveReference(path, reference)));
}

/** None for text that is no effect, since that cannot be opened. */
function assetsOfAny(text: string, path: string): string[] {
  try {
    return assetsOf(text, path);
  } catch {
    return [];
  }
}

/**
 * What the page may read and write. `open`, `read`, `allowSaving` and `allowAsset` widen that, so they take only paths
 * that came from the user, never from the page.
 */
export class FileAccess {
  private readonly assets = new AssetReader(async () => [
    ...this.unchosen,
    ...(await this.usedBefore()).flatMap(({ unchosen }) => unchosen),
  ]);
  private readonly writable = new Set<string>();
  /** Opening again must not allow these, or the page could save a reference to any image and then read it. */
  private readonly unchosen = new Set<string>();

  constructor(
    /** Puts the files of a bundle in a folder, and gives that. */
    private readonly keep: KeepFiles,
    private readonly launchPath?: string,
    private readonly noteUse: (file: UsedFile) => unknown = () => undefined,
    /** By earlier runs of the editor. */
    private readonly usedBefore: () => Promise<UsedFile[]> = async () => [],
  ) {}

  async launchFile(): Promise<OpenedEffect | null> {
    if (this.launchPath === undefined) return null;
    const path = portablePath(this.launchPath);
    return this.writable.has(path) ? this.reopen(path) : this.open(path);
  }

  async open(chosenPath: string, unchosen: string[] = []): Promise<OpenedEffect> {
    const path = portablePath(chosenPath);
    const opened = await namingForeignFile(path, async () => {
      const bundle = await bundleAt(path);
      return bundle ? this.openBundle(bundle, basename(path)) : this.read(path, unchosen);
    });
    if ('path' in opened) this.allowSaving(path);
    await this.noteUse({ path, unchosen });
    return opened;
  }

  /** It allows only the bundle's own files, so the page may be the one that sent it. */
  async openBundle(bundle: Bundle, name: string): Promise<UntitledEffect> {
    const text = await unpackBundle(bundle, this.keep);
    for (const asset of assetsOf(text, name)) this.assets.allow(asset);
    return { name, text };
  }

  /** Opens at the page's request a file that is open already, one of the `recent` ones, or a nested effect. */
  async reopen(requestedPath: string, recent: UsedFile[] = []): Promise<OpenedEffect> {
    const path = portablePath(requestedPath);
    const remembered = recent.find((file) => file.path === path);
    if (!remembered && !(await this.mayOpenNested(path))) this.checkWritable(path, 'opened');
    const unchosen = [...new Set([...this.unchosen, ...(remembered?.unchosen ?? [])])];
    return this.open(
      path,
      unchosen.filter((asset) => !this.assets.allows(asset)),
    );
  }

  /** Opening allows saving, so it has to lie in the project of an effect that the user opened. */
  private async mayOpenNested(path: string): Promise<boolean> {
    if (this.writable.has(path) || !hasExtension(path, effectExtensions) || !this.assets.allows(path)) return false;
    for (const opened of this.writable) if (await (await projectOf(opened)).holds(path)) return true;
    throw fileError(path, 'opened', "it lies outside this effect's project. Choose it in File ▸ Open");
  }

  /** Reads an effect and allows its textures and models, but not saving over it. */
  async read(chosenPath: string, unchosen: string[] = []): Promise<OpenedFile> {
    const path = portablePath(chosenPath);
    const text = await readEffectText(path);
    for (const asset of assetsOf(text, path)) {
      if (!isOnAnotherShare(asset, path) && !unchosen.includes(asset)) this.assets.allow(asset);
    }
    return { path, text, version: versionOf(text) };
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

  checkWritable(requestedPath: string, action: 'read' | 'saved' | 'opened'): string {
    const path = portablePath(requestedPath);
    if (!this.writable.has(path)) throw fileError(path, action, 'it was not opened or chosen for saving');
    return path;
  }

  mayRead(path: string): boolean {
    return this.assets.allows(path);
  }

  readAsset(path: string): Promise<Uint8Array<ArrayBuffer>> {
    return this.assets.read(path);
  }

  assetStamps(paths: string[]): Promise<string[]> {
    return Promise.all(paths.map((path) => this.assets.stamp(path)));
  }

  /** Whether the page saved a reference to the file, which the user has not chosen before or since. */
  isUnchosen(path: string): boolean {
    return this.unchosen.has(path) && !this.assets.allows(path);
  }

  /** Of an effect whose references are absolute. */
  readableAssetsOf(text: string): string[] {
    return assetsOfAny(text, '/').filter((asset) => this.assets.allows(asset));
  }

  async versionOnDisk(requestedPath: string): Promise<string | null> {
    const path = this.checkWritable(requestedPath, 'read');
    // Something that cannot be read is still not the file that was opened.
    return readEffectText(path).then(versionOf, (error) => (existsSync(path) ? versionOf(messageOf(error)) : null));
  }

  async save({ path: requestedPath, text, replaces }: SaveRequest): Promise<string | null> {
    const path = this.checkWritable(requestedPath, 'saved');
    const isAsExpected = async (): Promise<boolean> =>
      replaces === undefined || ((await this.versionOnDisk(path)) ?? replaces) === replaces;
    const unchosen = assetsOfAny(text, path).filter((asset) => !this.assets.allows(asset));
    for (const asset of unchosen) this.unchosen.add(asset);
    if (!(await writeEffectText(path, text, isAsExpected))) return null;
    await this.noteUse({ path, unchosen });
    return versionOf(text);
  }
}
