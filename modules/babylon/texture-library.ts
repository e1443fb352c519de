import { Observable } from '@babylonjs/core/Misc/observable.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { builtinPrefix, isFileReference } from '../format/references';
import { type BuiltinName, builtinNames } from '../assets/images/builtin-textures';
import { decodeImage } from './textures/upload-image';
import { paintBuiltin } from './textures/paint-builtin';
import type { Image, Reading } from './textures/image';

export interface TextureWarning {
  readonly reference: string;
  readonly message: string;
}

interface Entry {
  image?: Image;
  warning?: TextureWarning;
  loaded?: Promise<void>;
}

const keyOf = (reference: string, reading: Reading): string => `${reading} ${reference}`;

/** Loads each texture once for each way of reading it. One that cannot be had becomes a placeholder and a warning. */
export class TextureLibrary {
  readonly onChanged = new Observable<void>();
  private readonly entries = new Map<string, Entry>();
  private readonly builtins = new Map<BuiltinName, Image>();

  constructor(
    private readonly scene: Scene,
    private readonly readBytes: (reference: string) => Promise<Uint8Array>,
  ) {}

  get warnings(): TextureWarning[] {
    const all = [...this.entries.values()].flatMap(({ warning }) => warning ?? []);
    return [...new Map(all.map((warning) => [warning.reference, warning])).values()];
  }

  /** Starts loading on first use, and gives `undefined` until that ends. */
  get(reference: string, reading: Reading = 'weightedColor'): Image | undefined {
    if (reference === '') return this.builtin('dot');
    const entry = this.entries.get(keyOf(reference, reading)) ?? this.add(reference, reading);
    return entry.warning ? this.builtin('missing') : entry.image;
  }

  async whenLoaded(): Promise<void> {
    await Promise.all([...this.entries.values()].map(({ loaded }) => loaded));
  }

  /** Forgets every texture. Those still in use load again. */
  clear(): void {
    for (const { image } of this.entries.values()) image?.texture.dispose();
    for (const { texture } of this.builtins.values()) texture.dispose();
    this.entries.clear();
    this.builtins.clear();
    this.onChanged.notifyObservers();
  }

  private builtin(name: BuiltinName): Image {
    if (!this.builtins.has(name)) this.builtins.set(name, { texture: paintBuiltin(name, this.scene), hasAlpha: true });
    return this.builtins.get(name)!;
  }

  private add(reference: string, reading: Reading): Entry {
    const entry: Entry = {};
    const name = builtinNames.find((builtin) => builtinPrefix + builtin === reference.toLowerCase());
    this.entries.set(keyOf(reference, reading), entry);
    if (name) entry.image = this.builtin(name);
    else entry.loaded = this.load(reference, reading, entry);
    return entry;
  }

  private async load(reference: string, reading: Reading, entry: Entry): Promise<void> {
    try {
      if (!isFileReference(reference))
        await Promise.reject(new Error(`the built-in ones are ${builtinNames.join(', ')}`));
      entry.image = await decodeImage(
        (await this.readBytes(reference)) as Uint8Array<ArrayBuffer>,
        this.scene,
        reading,
      );
    } catch (error) {
      const { message } = error as Error;
      const named = message.includes(reference.split('/').pop()!) ? message : `${reference}: ${message}.`;
      entry.warning = { reference, message: `Texture not loaded. ${named}` };
    }
    if (this.entries.get(keyOf(reference, reading)) === entry) this.onChanged.notifyObservers();
    else entry.image?.texture.dispose();
  }
}
