import type { Model } from '../../assets/assets';
import type { ReadBytes } from '../../assets/read-bytes';
import { shareFile } from '../../assets/share-file';

export interface DrawnModel<Drawn> {
  readonly model: Model;
  /** A glTF with its materials. */
  readonly drawn?: Drawn;
  /** Why it does not look as it should. */
  readonly faults: readonly string[];
}

/** How an engine loads a glTF with its materials. */
interface Loader<Drawn> {
  /** Caches with one owner share what they load. */
  readonly owner: object;
  load(reference: string, bytes: Uint8Array, readBytes: ReadBytes): Promise<{ drawn: Drawn; faults: string[] }>;
  free(drawn: Drawn): void;
}

interface Entry<Drawn> {
  cached?: DrawnModel<Drawn>;
  loaded?: Promise<void>;
  release?(): void;
}

/** One prefab's models, as they are drawn. All instances in the scene share their geometry and textures. */
export class DrawnModels<Drawn> {
  /** What was made from the models must go before they do. */
  readonly onClearing = new Set<() => void>();
  private readonly entries = new Map<string, Entry<Drawn>>();

  /** With no loader, nothing is drawn. */
  constructor(
    private readonly readBytes: ReadBytes,
    private readonly loader: Loader<Drawn> | undefined,
  ) {}

  get(reference: string): DrawnModel<Drawn> | undefined {
    return this.entries.get(reference)?.cached;
  }

  /** For a model whose surface has loaded. */
  async load(reference: string, model: Model): Promise<void> {
    if (!this.entries.has(reference)) {
      const entry: Entry<Drawn> = {};
      this.entries.set(reference, entry);
      entry.loaded = this.read(reference, model, entry).then((cached) => void (entry.cached = cached));
    }
    await this.entries.get(reference)!.loaded;
  }

  clear(): void {
    for (const listener of this.onClearing) listener();
    for (const { release } of this.entries.values()) release?.();
    this.entries.clear();
  }

  private async read(reference: string, model: Model, entry: Entry<Drawn>): Promise<DrawnModel<Drawn>> {
    const { loader, readBytes } = this;
    if (!/\.(glb|gltf)$/i.test(reference) || !loader) return { model, faults: [] };
    try {
      const bytes = await readBytes(reference);
      const { value, release, forget } = await shareFile(reference, bytes, {
        owner: loader.owner,
        kind: 'drawn',
        readBytes,
        make: (read) => loader.load(reference, bytes, read),
        free: ({ drawn }) => loader.free(drawn),
      });
      entry.release = release;
      if (this.entries.get(reference) !== entry) release();
      const loaded = await value;
      // A decoder that could not be had may be there for a later load.
      if (loaded.faults.length > 0) forget();
      return { model, ...loaded };
    } catch (error) {
      return { model, faults: [`it is drawn grey, since ${(error as Error).message}`] };
    }
  }
}
