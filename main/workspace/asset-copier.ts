import { readdir } from 'node:fs/promises';
import { basename, dirname, join, parse } from 'node:path';
import { isAbsolute } from 'pathe';
import { partsOf } from '../../modules/assets/models/model-parts';
import { filesInUse } from '../../modules/format/asset-uses';
import type { Effect } from '../../modules/format/effect';
import { nestedFilesOf } from '../../modules/format/nesting';
import { parseEffect } from '../../modules/format/read';
import { mapReferences, referencedFiles, referenceTo, resolveReference } from '../../modules/format/references';
import { serializeEffect } from '../../modules/format/write';
import type { AssetsOutside, PlaceAssetsRequest, SaveAsRequest } from '../../modules/protocol/host-api';
import { copyBeside, copyFolderBeside } from './files/copy-beside';
import type { FileAccess } from './files/file-access';
import { effectExtensions, hasExtension } from './files/file-types';
import { portablePath } from './files/portable-path';
import { isWithin, projectOf, realPathOf } from './files/project';
import { readEffectText } from './files/read-file';

/** The files that the effects in a folder refer to. */
async function namedByEffectsIn(folder: string): Promise<Set<string>> {
  const named = new Set<string>();
  for (const name of (await readdir(folder)).filter((name) => hasExtension(name, effectExtensions))) {
    const path = portablePath(join(folder, name));
    const effect = await readEffectText(path)
      .then((text) => parseEffect(text, path))
      .catch(() => undefined);
    for (const reference of effect ? referencedFiles(effect) : []) named.add(resolveReference(path, reference));
  }
  return named;
}

type Copies = Map<string, string | undefined>;

/** With absolute references. None for another kind of file, or a damaged one, which is copied as it is. */
function nestedEffectIn(path: string, bytes: Uint8Array | undefined): Effect | undefined {
  if (!bytes || !hasExtension(path, effectExtensions)) return undefined;
  try {
    return mapReferences(parseEffect(new TextDecoder().decode(bytes), path), (own) => resolveReference(path, own));
  } catch {
    return undefined;
  }
}

/** Brings an effect's textures, models and nested effects along to where it is saved. */
export class AssetCopier {
  /** The user's choice in the Save As dialog, until the files are placed for it. */
  chosenPath: string | undefined;

  constructor(
    private readonly files: FileAccess,
    /** The app's own folders. No effect may depend on these, so their files are copied unasked. */
    private readonly lenders: readonly string[],
  ) {}

  /** What would lie outside the project of `path`. A file that is lost has its own warning, and is left out. */
  async outside({ path, from, text }: SaveAsRequest): Promise<AssetsOutside> {
    this.files.checkWritable(path, 'saved');
    const former = from === undefined ? undefined : await projectOf(from);
    const effect = parseEffect(text, 'The effect');
    const inUse = new Set([...filesInUse(effect), ...nestedFilesOf(effect)]);
    const found: AssetsOutside = { assets: [], own: [], foreign: [] };
    for (const asset of referencedFiles(effect).filter((asset) => isAbsolute(asset) && !this.isBorrowed(asset, path))) {
      const paths = await this.takenWith(asset, path, new Set());
      if (paths.length === 0) continue;
      const isOwn = await Promise.all(paths.map((file) => former?.holds(file) ?? false));
      // A module that is off keeps its own textures, but takes nothing from elsewhere on the disk.
      if (former && !inUse.has(asset) && isOwn.includes(false)) continue;
      found.assets.push(asset);
      paths.forEach((file, i) => found[isOwn[i] ? 'own' : 'foreign'].push(portablePath(file)));
    }
    return { ...found, own: [...new Set(found.own)], foreign: [...new Set(found.foreign)] };
  }

  /** Gives the new path of each of the `assets` that has one. */
  async place({ path: requestedPath, assets, copies }: PlaceAssetsRequest): Promise<Record<string, string>> {
    const path = this.files.checkWritable(requestedPath, 'saved');
    const moved = await this.resolve(
      path,
      assets.filter((asset) => !isAbsolute(asset)),
    );
    const copied = new Map<string, string | undefined>();
    for (const asset of assets.filter((asset) => isAbsolute(asset))) {
      const copy = (copies.includes(asset) || this.isBorrowed(asset, path)) && (await this.copy(asset, path, copied));
      if (copy) moved[asset] = this.files.allowAsset(copy);
    }
    return moved;
  }

  /** A preset that is edited where it lies goes on sharing the library's files. */
  private isBorrowed(asset: string, effectPath: string): boolean {
    return this.lenders.some((folder) => isWithin(folder, asset) && !isWithin(folder, effectPath));
  }

  /**
   * An effect that was dropped in a browser has no place, so its references mean something only once the user gives it
   * one. They come from the page, so they allow no more than that project and what the effects there refer to already.
   */
  private async resolve(path: string, references: readonly string[]): Promise<Record<string, string>> {
    const isChosen = path === this.chosenPath;
    this.chosenPath = undefined;
    const resolved = Object.fromEntries(references.map((reference) => [reference, resolveReference(path, reference)]));
    if (!isChosen || references.length === 0) return resolved;
    const [project, named] = await Promise.all([projectOf(path), namedByEffectsIn(dirname(path))]);
    for (const file of Object.values(resolved)) {
      if ((named.has(file) && !this.files.isUnchosen(file)) || (await project.holds(file))) this.files.allowAsset(file);
    }
    return resolved;
  }

  /** The real paths of all that a copy of the file would take. None if it lies in the effect's project, or is lost. */
  private async takenWith(asset: string, effectPath: string, seen: Set<string>): Promise<string[]> {
    if (seen.has(asset)) return [];
    seen.add(asset);
    const project = await projectOf(effectPath);
    const contents = await this.withParts(asset);
    const paths = await Promise.all([...contents.keys()].map((name) => realPathOf(join(dirname(asset), name))));
    if ((await Promise.all(paths.map(project.holds))).every(Boolean)) return [];
    const nested = nestedEffectIn(asset, contents.get(basename(asset)));
    for (const file of nested ? referencedFiles(nested) : [])
      if (!this.isBorrowed(file, effectPath)) paths.push(...(await this.takenWith(file, effectPath, seen)));
    return paths;
  }

  /** By path from the asset's folder. What cannot be read is left out. */
  private async withParts(asset: string): Promise<Map<string, Uint8Array>> {
    const contents = new Map<string, Uint8Array>();
    const add = async (name: string): Promise<Uint8Array | undefined> => {
      const bytes = await this.files.readAsset(join(dirname(asset), name)).catch(() => undefined);
      if (bytes) contents.set(name, bytes);
      return bytes;
    };
    const bytes = await add(basename(asset));
    for (const part of bytes ? partsOf(asset, bytes) : []) await add(part);
    return contents;
  }

  /** `copied` has the copies so far. One that is still being made has none, which ends a cycle. */
  private async copy(asset: string, effectPath: string, copied: Copies): Promise<string | undefined> {
    if (!copied.has(asset)) copied.set(asset, undefined).set(asset, await this.copyAnew(asset, effectPath, copied));
    return copied.get(asset);
  }

  /** A nested effect takes along those of its files that lie outside the project too. */
  private async copyNested(asset: string, nested: Effect, effectPath: string, copied: Copies): Promise<string> {
    const moved = new Map<string, string | undefined>();
    for (const file of referencedFiles(nested)) {
      const goes = this.isBorrowed(file, effectPath) || (await this.takenWith(file, effectPath, new Set())).length > 0;
      if (goes) moved.set(file, await this.copy(file, effectPath, copied));
    }
    const text = serializeEffect(mapReferences(nested, (file) => referenceTo(effectPath, moved.get(file) ?? file)));
    return copyBeside(effectPath, basename(asset), new TextEncoder().encode(text));
  }

  /** A glTF names its buffers and images itself, so with those it gets a folder of its own. */
  private async copyAnew(asset: string, effectPath: string, copied: Copies): Promise<string | undefined> {
    const name = basename(asset);
    const contents = await this.withParts(asset);
    const bytes = contents.get(name);
    if (!bytes) return undefined;
    const nested = nestedEffectIn(asset, bytes);
    if (nested) return this.copyNested(asset, nested, effectPath, copied);
    if (partsOf(asset, bytes).length === 0) return copyBeside(effectPath, name, bytes);
    return join(await copyFolderBeside(effectPath, parse(asset).name, contents), name);
  }
}
