/** A folder's bundle: the same tree of effects, with each texture and model that they use written once. */
import { existsSync } from 'node:fs';
import { basename, dirname, extname, join, relative } from 'pathe';
import { partsOf } from '../../../modules/assets/models/model-parts';
import { withoutUnusedFiles } from '../../../modules/authoring/unused-files';
import { showsImagesOf } from '../../../modules/format/asset-uses';
import type { Effect } from '../../../modules/format/effect';
import { mapReferences, referencedFiles, referenceTo } from '../../../modules/format/references';
import { serializeEffect } from '../../../modules/format/write';
import { portablePath } from '../files/portable-path';
import { isWithin } from '../files/project';
import type { EffectSource } from '../files/used-files';
import { versionOf } from '../files/version-of';
import type { Changes } from '../files/write-outputs';
import { checkFiles } from './check-files';
import { listedChanges } from './export-list';
import type { AddedEffect, FolderFiles } from './folder-files';

interface Asset {
  /** Where it lies now. */
  readonly path: string;
  /** Equal for files that can stand for each other. */
  readonly key: string;
  readonly bytes: Uint8Array;
  /** A glTF's buffers and images, by path from its folder. */
  readonly parts: ReadonlyMap<string, Uint8Array>;
}

const keyOf = (path: string, bytes: Uint8Array): string => versionOf(bytes) + extname(path).toLowerCase();

export class GameFolder implements FolderFiles {
  private readonly effects: { name: string; effect: Effect; assets: Map<string, Asset> }[] = [];
  /** One copy of each file, however many effects read it. */
  private readonly contents = new Map<string, Uint8Array>();
  private readonly outsideFolders = new Map<string, string>();
  private readonly folder: string;

  constructor(
    folder: string,
    private readonly out: string,
  ) {
    this.folder = portablePath(folder);
  }

  async add(name: string, source: EffectSource): Promise<AddedEffect> {
    await checkFiles(source.effect, source.readBytes);
    const { effect, notes } = withoutUnusedFiles(source.effect);
    const read = async (reference: string): Promise<Uint8Array> => {
      const bytes = await source.readBytes(reference);
      const key = versionOf(bytes);
      return this.contents.get(key) ?? (this.contents.set(key, bytes), bytes);
    };
    const assets = new Map<string, Asset>();
    for (const reference of referencedFiles(effect)) {
      const bytes = await read(reference);
      const parts = new Map<string, Uint8Array>();
      for (const part of partsOf(reference, bytes, showsImagesOf(effect, reference)))
        parts.set(part, await read(join(dirname(reference), part)));
      const key = [[reference, bytes] as const, ...parts].map((file) => keyOf(...file)).join();
      // A bundle that is named as an effect has its files within it.
      const path = source.pathOf(reference) ?? join(this.folder, `${name}-files`, reference);
      assets.set(reference, { path, key, bytes, parts });
    }
    this.effects.push({ name, effect, assets });
    return { output: name, notes };
  }

  async finish(failed: readonly string[]): Promise<Changes> {
    const files = new Map<string, Uint8Array | string>();
    const places = new Map<string, string>();
    const assets = this.effects.flatMap((each) => [...each.assets.values()]);
    // A glTF names its parts itself, so they are placed first, and an equal texture of a particle then uses that copy.
    for (const { path, key, bytes, parts } of assets.toSorted((a, b) => b.parts.size - a.parts.size)) {
      if (places.has(key)) continue;
      const place = this.placeOf(path);
      places.set(key, place);
      files.set(place, bytes);
      for (const [part, content] of parts) {
        const beside = join(dirname(place), part);
        files.set(beside, content);
        if (!places.has(keyOf(part, content))) places.set(keyOf(part, content), beside);
      }
    }
    const list = new Map<string, string[]>();
    for (const { name, effect, assets } of this.effects) {
      const placed = mapReferences(effect, (file) => referenceTo(`/${name}`, `/${places.get(assets.get(file)!.key)}`));
      files.set(name, serializeEffect(placed));
      const used = [...assets.values()].flatMap(({ key, parts }) => {
        const place = places.get(key)!;
        return [place, ...[...parts.keys()].map((part) => join(dirname(place), part))];
      });
      list.set(name, [...new Set(used)]);
    }
    return listedChanges(this.out, files, list, failed);
  }

  /** A file keeps its path. One from outside goes in `outside/`, under the name of its folder and no more of its path. */
  private placeOf(path: string): string {
    if (isWithin(this.folder, path)) return relative(this.folder, path);
    const from = dirname(path);
    if (!this.outsideFolders.has(from)) {
      const taken = new Set([...this.outsideFolders.values()].map((name) => name.toLowerCase()));
      const usual = `outside/${basename(from).replace(/^\.|:/g, '_') || 'files'}`;
      let name = usual;
      for (let copy = 2; taken.has(name.toLowerCase()) || existsSync(join(this.folder, name)); copy++)
        name = `${usual}-${copy}`;
      this.outsideFolders.set(from, name);
    }
    return `${this.outsideFolders.get(from)}/${basename(path)}`;
  }
}
