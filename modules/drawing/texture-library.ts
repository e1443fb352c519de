import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Observable } from '@babylonjs/core/Misc/observable.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { basename } from 'pathe';
import { builtinPrefix, isFileReference } from '../prefab/references';
import { type BuiltinName, builtinNames, paintBuiltin } from './builtin-textures';
import { decodeImage } from './decode-image';

export interface TextureWarning {
  readonly reference: string;
  readonly message: string;
}

interface Entry {
  texture?: Texture;
  warning?: TextureWarning;
  loaded?: Promise<void>;
}

function clamped(texture: Texture): Texture {
  texture.wrapU = texture.wrapV = Texture.CLAMP_ADDRESSMODE;
  return texture;
}

/** Loads each texture once. One that cannot be had becomes a placeholder and a warning. */
export class TextureLibrary {
  readonly onChanged = new Observable<void>();
  private readonly entries = new Map<string, Entry>();
  private readonly builtins = new Map<BuiltinName, Texture>();

  constructor(
    private readonly scene: Scene,
    private readonly readBytes: (reference: string) => Promise<Uint8Array>,
  ) {}

  get warnings(): TextureWarning[] {
    return [...this.entries.values()].flatMap(({ warning }) => warning ?? []);
  }

  /** Starts loading on first use, and gives `undefined` until that ends. */
  get(reference: string): Texture | undefined {
    if (reference === '') return this.builtin('dot');
    const entry = this.entries.get(reference) ?? this.add(reference);
    return entry.warning ? this.builtin('missing') : entry.texture;
  }

  async whenLoaded(): Promise<void> {
    await Promise.all([...this.entries.values()].map(({ loaded }) => loaded));
  }

  /** Forgets every texture. Those still in use load again. */
  clear(): void {
    for (const { texture } of this.entries.values()) texture?.dispose();
    for (const texture of this.builtins.values()) texture.dispose();
    this.entries.clear();
    this.builtins.clear();
    this.onChanged.notifyObservers();
  }

  private builtin(name: BuiltinName): Texture {
    if (!this.builtins.has(name)) this.builtins.set(name, clamped(paintBuiltin(name, this.scene)));
    return this.builtins.get(name)!;
  }

  private add(reference: string): Entry {
    const entry: Entry = {};
    const name = builtinNames.find((builtin) => builtinPrefix + builtin === reference.toLowerCase());
    this.entries.set(reference, entry);
    if (name) entry.texture = this.builtin(name);
    else entry.loaded = this.load(reference, entry);
    return entry;
  }

  private async load(reference: string, entry: Entry): Promise<void> {
    try {
      if (!isFileReference(reference))
        await Promise.reject(new Error(`the built-in ones are ${builtinNames.join(', ')}`));
      entry.texture = clamped(
        await decodeImage((await this.readBytes(reference)) as Uint8Array<ArrayBuffer>, this.scene),
      );
    } catch (error) {
      const { message } = error as Error;
      const named = message.includes(basename(reference)) ? message : `${reference}: ${message}.`;
      entry.warning = { reference, message: `Texture not loaded. ${named}` };
    }
    if (this.entries.get(reference) === entry) this.onChanged.notifyObservers();
    else entry.texture?.dispose();
  }
}
