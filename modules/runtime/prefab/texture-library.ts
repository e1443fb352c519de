import { type BuiltinName, builtinNames } from '../../assets/images/builtin-textures';
import type { Reading } from '../../assets/images/reading';
import type { ReadBytes } from '../../assets/read-bytes';
import { type Share, share } from '../../base/share';
import type { CoverageReading } from '../../compiler/cropping/coverage';
import { mayCrop } from '../../compiler/may-crop';
import { drawnImagesOf } from '../../format/drawn-images';
import { allSystems, type Effect } from '../../format/effect';
import { builtinPrefix, isFileReference } from '../../format/builtin';
import { imagesOf, imageUsesOf } from '../../stack/material-images';
import type { FileWarning } from '../api';
import { type AnyTexture, type Image, paintImage, type TextureSource } from './texture-source';

interface Entry<Texture> {
  image?: Image<Texture>;
  warning?: FileWarning;
  loaded?: Promise<void>;
  release?(): void;
}

const free = ({ texture }: Image): void => texture.dispose();

const keyOf = (reference: string, reading: Reading): string => `${reading} ${reference}`;

/** Loads each texture once for each way of reading it. One that cannot be had becomes a placeholder and a warning. */
export class TextureLibrary<Texture extends AnyTexture = AnyTexture> {
  /** Goes up whenever `get` may give something else. */
  version = 0;
  readonly onChanged = new Set<() => void>();
  private readonly entries = new Map<string, Entry<Texture>>();
  private readonly builtins = new Map<BuiltinName, Share & { value: Image<Texture> }>();

  constructor(
    private readonly source: TextureSource<Texture>,
    private readonly readBytes: ReadBytes,
  ) {}

  get warnings(): FileWarning[] {
    const all = [...this.entries.values()].flatMap(({ warning }) => warning ?? []);
    return [...new Map(all.map((warning) => [warning.reference, warning])).values()];
  }

  /** Starts loading on first use, and gives `undefined` until that ends. */
  get(reference: string, reading: Reading = 'weightedColor'): Image<Texture> | undefined {
    if (reference === '') return this.builtin('dot');
    const entry = this.entries.get(keyOf(reference, reading)) ?? this.add(reference, reading);
    return entry.warning ? this.builtin('missing') : entry.image;
  }

  /** Loads the images of all of an effect's materials. */
  async load(effect: Effect): Promise<void> {
    const systems = allSystems(effect).map(({ system }) => system);
    for (const { reference, reading } of systems.flatMap(drawnImagesOf)) this.get(reference, reading);
    await this.whenLoaded();
    // Outlines are found now, and not in the frame in which the effect first plays.
    for (const { material } of systems.filter(mayCrop)) {
      const images = imagesOf(imageUsesOf(material), this);
      if (images) this.readCoverage(images.sprite);
    }
  }

  readCoverage({ texture }: Image<Texture>): CoverageReading {
    return this.source.readCoverage(texture);
  }

  async whenLoaded(): Promise<void> {
    await Promise.all([...this.entries.values()].map(({ loaded }) => loaded));
  }

  /** Forgets every texture. Those still in use load again. */
  clear(): void {
    for (const { release } of [...this.entries.values(), ...this.builtins.values()]) release?.();
    this.entries.clear();
    this.builtins.clear();
    this.noteChange();
  }

  private noteChange(): void {
    this.version++;
    for (const listener of this.onChanged) listener();
  }

  private builtin(name: BuiltinName): Image<Texture> {
    const { builtins, source } = this;
    if (!builtins.has(name))
      builtins.set(
        name,
        share(source, name, [], () => paintImage(name, source), free),
      );
    return builtins.get(name)!.value;
  }

  private add(reference: string, reading: Reading): Entry<Texture> {
    const entry: Entry<Texture> = {};
    const name = builtinNames.find((builtin) => builtinPrefix + builtin === reference.toLowerCase());
    this.entries.set(keyOf(reference, reading), entry);
    if (name) entry.image = this.builtin(name);
    else entry.loaded = this.fill(reference, reading, entry);
    return entry;
  }

  private async fill(reference: string, reading: Reading, entry: Entry<Texture>): Promise<void> {
    const isWanted = (): boolean => this.entries.get(keyOf(reference, reading)) === entry;
    try {
      if (!isFileReference(reference))
        await Promise.reject(new Error(`the built-in ones are ${builtinNames.join(', ')}`));
      const [bytes, { readImage }] = await Promise.all([this.readBytes(reference), import('./read-image')]);
      if (!isWanted()) return;
      // By its bytes, since bundles hold copies and a draw has few slots.
      const shared = share(this.source, reading, [bytes], () => readImage(bytes, reading, this.source), free);
      entry.release = shared.release;
      entry.image = await shared.value;
    } catch (error) {
      const { message } = error as Error;
      const named = message.includes(reference.split('/').pop()!) ? message : `${reference}: ${message}.`;
      entry.warning = { reference, message: `Texture not loaded. ${named}` };
    }
    if (isWanted()) this.noteChange();
  }
}
