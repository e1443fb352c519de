/** The Unity project around a prefab. Files refer to each other by the GUID in their `.meta`. */
import { basename, dirname, join } from 'pathe';
import { EffectError } from '../../../base/effect-error';
import { type Raw, recordAt } from '../format/raw';
import { guidInMeta, parseYaml, type UnityDocument } from '../format/read-yaml';
import { unityLimits } from '../limits';
import { readWholeFile } from './whole-file';

/** Paths are from the project's root, which is `.`, and use `/`. */
export interface ProjectFiles {
  /** The names in a folder. */
  list(folder: string): Promise<{ files: string[]; folders: string[] }>;
  /** Rejects with the cause. */
  read(path: string): Promise<Uint8Array>;
}

/** Files by path, such as those of a package. */
export function filesInMemory(contents: ReadonlyMap<string, Uint8Array>): ProjectFiles {
  const listings = new Map<string, { files: string[]; folders: string[] }>([['.', { files: [], folders: [] }]]);
  const listingOf = (folder: string): { files: string[]; folders: string[] } => {
    if (!listings.has(folder)) {
      listingOf(dirname(folder)).folders.push(basename(folder));
      listings.set(folder, { files: [], folders: [] });
    }
    return listings.get(folder)!;
  };
  for (const path of contents.keys()) listingOf(dirname(path)).files.push(basename(path));
  return {
    list: async (folder) => listings.get(folder) ?? { files: [], folders: [] },
    read: async (path) => contents.get(path) ?? Promise.reject(new Error('there is no such file')),
  };
}

const readsAtOnce = 64;

/** Unity ignores these too. */
const isHidden = (name: string): boolean => name.startsWith('.') || name.endsWith('~');

export class Project {
  private readonly paths = new Map<string, string>();
  private readonly search: AsyncGenerator<void>;
  private readonly held = new Map<string, readonly UnityDocument[]>();
  private entries = 0;

  /** The search spreads from `folder`, and goes only as far as it must: an effect's files are mostly near it. */
  constructor(
    readonly files: ProjectFiles,
    folder: string,
  ) {
    this.search = this.searchOutward(folder);
  }

  async pathOf(guid: string): Promise<string | undefined> {
    while (!this.paths.has(guid) && !(await this.search.next()).done);
    return this.paths.get(guid);
  }

  /** Rejects with the cause if no file has the GUID. */
  async find(guid: string | undefined): Promise<string> {
    const path = guid && (await this.pathOf(guid));
    if (!path) throw new Error('no file of the project has that GUID');
    return path;
  }

  /** Keeps the materials and meshes that lie within a scene or a prefab, and gives a GUID that finds them. */
  hold(path: string, documents: readonly UnityDocument[]): string {
    const guid = `held ${this.paths.size}`;
    this.paths.set(guid, path);
    this.held.set(guid, documents);
    return guid;
  }

  /** The objects in one of Unity's text files. Rejects with the cause. */
  async documentsOf(guid: string | undefined): Promise<readonly UnityDocument[]> {
    const path = await this.find(guid);
    return this.held.get(guid!) ?? readWholeFile(await this.files.read(path), path);
  }

  /** The import settings in a file's `.meta`. Where that is damaged they are Unity's defaults, and `doubts` says so. */
  async settingsOf(path: string, importer: string): Promise<{ settings: Raw; doubts: string[] }> {
    const text = new TextDecoder().decode(await this.files.read(`${path}.meta`));
    const doubts = ['its .meta is damaged or cut short, so settings that are not there have their defaults'];
    // Unity ends the settings with `userData`, though a script that writes a few of them may not.
    const isFull = /^ {2}(serializedVersion|externalObjects|fileIDToRecycleName|internalIDToNameTable):/m.test(text);
    const isCut = isFull ? !/^ {2}userData:/m.test(text) : /Importer:\s*\w*$/.test(text);
    try {
      const whole = isCut ? text.slice(0, text.lastIndexOf('\n')) : text;
      return { settings: recordAt(parseYaml(whole, path), importer), doubts: isCut ? doubts : [] };
    } catch {
      return { settings: {}, doubts };
    }
  }

  private async *searchOutward(start: string): AsyncGenerator<void> {
    yield* this.searchWithin(start);
    for (let done = start; done !== '.'; done = dirname(done)) yield* this.searchWithin(dirname(done), done);
  }

  private async *searchWithin(folder: string, except?: string): AsyncGenerator<void> {
    const { files, folders } = await this.files.list(folder);
    this.entries += files.length + folders.length;
    if (this.entries > unityLimits.projectEntries) {
      throw new EffectError(
        `the project has more than the limit of ${unityLimits.projectEntries.toLocaleString('en-US')} files`,
      );
    }
    const metas = files.filter((name) => name.endsWith('.meta') && !/\.cs\.meta$/.test(name) && !isHidden(name));
    for (let i = 0; i < metas.length; i += readsAtOnce) {
      const paths = metas.slice(i, i + readsAtOnce).map((name) => join(folder, name));
      const guids = await Promise.all(paths.map((path) => this.guidIn(path)));
      guids.forEach(
        (guid, k) => guid && !this.paths.has(guid) && this.paths.set(guid, paths[k].slice(0, -'.meta'.length)),
      );
      yield;
    }
    for (const name of folders) {
      if (!isHidden(name) && join(folder, name) !== except) yield* this.searchWithin(join(folder, name));
    }
  }

  /** One that cannot be read hides only its own file, which is then reported as missing. */
  private async guidIn(path: string): Promise<string | undefined> {
    return guidInMeta(await this.files.read(path).catch(() => new Uint8Array()));
  }
}
