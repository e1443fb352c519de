/** The Unity project around a prefab. Files refer to each other by the GUID in their `.meta`. */
import { dirname, join } from 'pathe';
import { EffectError } from '../../../base/effect-error';
import { type Raw, recordAt } from '../format/raw';
import { guidInMeta, parseYaml } from '../format/read-yaml';
import { unityLimits } from '../limits';

/** Paths are from the project's root, which is `.`, and use `/`. */
export interface ProjectFiles {
  /** The names in a folder. */
  list(folder: string): Promise<{ files: string[]; folders: string[] }>;
  /** Rejects with the cause. */
  read(path: string): Promise<Uint8Array>;
}

const readsAtOnce = 64;

/** Unity ignores these too. */
const isHidden = (name: string): boolean => name.startsWith('.') || name.endsWith('~');

export class Project {
  private readonly paths = new Map<string, string>();
  private readonly search: AsyncGenerator<void>;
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
