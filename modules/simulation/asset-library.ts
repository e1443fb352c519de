import type { Effect, EffectMesh } from '../format/effect';
import { builtinPrefix, isFileReference } from '../format/builtin';
import { type Assets, findClip, type Model, type Pixels } from '../assets/assets';
import { checkFile } from '../assets/asset-limits';
import { type AssetUse, assetsUsedBy } from '../format/asset-uses';
import type { ModelLoader } from '../assets/models/model-loader';
import type { ReadBytes } from '../assets/read-bytes';
import { type Share, share } from '../base/share';
import { meshCode } from './effect-meshes';

export interface AssetWarning {
  readonly reference: string;
  readonly message: string;
  /** What would take its place. An `animation` or a bone is mended by another name, not another file. */
  readonly kind: 'model' | 'image' | 'animation';
}

interface Entry<Value> {
  value?: Value;
  failure?: string;
  loaded?: Promise<void>;
  release?(): void;
}

const listedNames = 12;

/** From a file's bytes, or the name of a built-in one. */
const decode = async (source: Uint8Array | string): Promise<Pixels> =>
  (await import('../assets/images/decode-pixels')).decodePixels(source);

function describeFailure(reference: string, error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  // A host's own errors already name the file.
  return message.includes(`${reference.split('/').pop()}: `) ? message : `${reference}: ${message.replace(/\.$/, '')}.`;
}

function describeNames(all: readonly { name: string }[] = []): string {
  const names = all.slice(0, listedNames).map(({ name }) => name);
  const more = all.length > names.length ? ` and ${all.length - names.length} more` : '';
  return (names.join(', ') || 'none') + more;
}

export type EffectAssets = Pick<AssetLibrary, 'model' | 'pixels' | 'load' | 'whenLoaded' | 'warningsFor' | 'clear'>;

/** Loads each model, and each image that a shape reads, once. One that cannot be had becomes a warning. */
export class AssetLibrary implements Assets {
  private readonly models = new Map<string, Entry<Model>>();
  private readonly images = new Map<string, Entry<Pixels>>();

  constructor(
    protected readonly readBytes: ReadBytes,
    private readonly loader: ModelLoader,
    /** Libraries with one owner share what they load. */
    private readonly owner: object = {},
  ) {}

  /** A built-in model is there at once. A file starts loading on first use. */
  model(reference: string): Model | undefined {
    return this.get(this.models, 'model', reference);
  }

  pixels(reference: string): Pixels | undefined {
    return this.get(this.images, 'image', reference);
  }

  async whenLoaded(): Promise<void> {
    await Promise.all([...this.models.values(), ...this.images.values()].map(({ loaded }) => loaded));
  }

  /** Loads all that an effect uses, so that its first step is the same however slow the files are. */
  async load(effect: Effect): Promise<void> {
    for (const { kind, reference } of assetsUsedBy(effect)) {
      if (kind === 'model') this.model(reference);
      else this.pixels(reference);
    }
    await Promise.all([this.whenLoaded(), effect.meshes.length > 0 && meshCode.load()]);
  }

  warningsFor(effect: Effect): AssetWarning[] {
    const warnings = assetsUsedBy(effect).flatMap((use) => this.warningFor(use) ?? []);
    warnings.push(...effect.meshes.flatMap((mesh) => this.missingBones(mesh)));
    return [...new Map(warnings.map((warning) => [warning.message, warning])).values()];
  }

  /** Forgets everything. What is still in use loads again. */
  clear(): void {
    for (const { release } of [...this.models.values(), ...this.images.values()]) release?.();
    this.models.clear();
    this.images.clear();
  }

  private warningFor({ kind, reference, animation, title = 'Shape texture' }: AssetUse): AssetWarning | undefined {
    const failure = (kind === 'model' ? this.models : this.images).get(reference)?.failure;
    if (failure) return { kind, reference, message: `${kind === 'model' ? 'Model' : title} not loaded. ${failure}` };
    const model = this.models.get(reference)?.value;
    if (!model || !animation || findClip(model, animation)) return undefined;
    const message = `Animation not found. ${reference}: it has no "${animation}". It has ${describeNames(model.clips)}.`;
    return { kind: 'animation', reference, message };
  }

  private missingBones({ model: reference, sockets }: EffectMesh): AssetWarning[] {
    const model = this.models.get(reference)?.value;
    return sockets.flatMap(({ bone }) => {
      if (!model || !bone || model.bones?.some(({ name }) => name === bone)) return [];
      const message = `Bone not found. ${reference}: it has no "${bone}". It has ${describeNames(model.bones)}.`;
      return { kind: 'animation', reference, message };
    });
  }

  private get<Value>(
    entries: Map<string, Entry<Value>>,
    kind: 'model' | 'image',
    reference: string,
  ): Value | undefined {
    if (reference === '' || entries.has(reference)) return entries.get(reference)?.value;
    return this.add(entries, kind, reference);
  }

  /** Apart from `get`, since its closures would make garbage in each frame. */
  private add<Value>(
    entries: Map<string, Entry<Value>>,
    kind: 'model' | 'image',
    reference: string,
  ): Value | undefined {
    const entry: Entry<Value> = {};
    entries.set(reference, entry);
    const fill = async (): Promise<void> => {
      try {
        const name = reference.slice(builtinPrefix.length).toLowerCase();
        const { value, release } = isFileReference(reference)
          ? await this.read(kind, reference)
          : share(this.owner, kind + name, [], () => (kind === 'model' ? this.loader.builtin(name) : decode(name)));
        entry.release = release;
        if (entries.get(reference) !== entry) release();
        entry.value = (value instanceof Promise ? await value : value) as Value;
      } catch (error) {
        entry.failure = describeFailure(reference, error);
      }
    };
    entry.loaded = fill();
    return entry.value;
  }

  private async read(kind: 'model' | 'image', reference: string): Promise<Share & { value: unknown }> {
    const { owner, readBytes, loader } = this;
    const [bytes, { shareFile }] = await Promise.all([readBytes(reference), import('../assets/share-file')]);
    checkFile(bytes);
    const make = (read: ReadBytes): unknown => (kind === 'model' ? loader.load(reference, bytes, read) : decode(bytes));
    return shareFile(reference, bytes, { owner, kind, readBytes, make });
  }
}
