import { DrawShader, slotsFor } from '../../compiler/draw-shader';
import type { DrawStyle } from '../../compiler/draw-style';
import type { Executor } from '../../simulation/executor';
import type { Adapter } from '../adapter';
import { Appearance } from './appearance';
import { Batch } from './batch';
import { ImageSlots } from './image-slots';

export class PooledAppearance extends Appearance {
  pool!: BatchPool;
}

/**
 * The appearances that can share a draw, the one shader that they need, and the batches that they take turns in. While a
 * wider shader compiles, those that the old one can shade go on with it.
 */
export class BatchPool {
  /** These are of its shader in use: its textures, and the words that a stream can hold. */
  slots = 0;
  capacity = 0;
  /** It has gained what its shader may lack. */
  isStale = false;
  /** The last list of draws in which it had a group. */
  listedAt = -1;
  /** Opaque things and distortion look the same in any order. */
  readonly isOrdered: boolean;
  /** Below 1, it is drawn in a layer. */
  readonly scale: number;
  readonly isShared: boolean;
  readonly imageSlots = new ImageSlots();
  private readonly appearances = new Set<Appearance>();
  /** How many of them use each texture. */
  private readonly textures = new Map<WeakKey, number>();
  private readonly batches: Batch[] = [];
  private next?: Batch;
  private mostImages = 0;
  private frame = -1;
  private taken = 0;
  private mostTaken = 0;

  /** `example` has what they all have in common. */
  constructor(
    readonly key: string,
    private readonly example: DrawStyle,
    readonly executor: Executor,
    private readonly adapter: Adapter,
  ) {
    this.isOrdered = example.blendState !== 'opaque' && !example.needs.distorts;
    this.scale = example.needs.resolutionScale;
    this.isShared = example.record.isShared;
  }

  /** Whether all of its appearances can be drawn, with nothing left to compile. */
  get ready(): boolean {
    return !this.isStale && !this.next && this.first.call.ready;
  }

  get first(): Batch {
    return this.batches[0];
  }

  /** Says whether its shader is all that the appearance needs. */
  add(appearance: PooledAppearance): boolean {
    this.appearances.add(appearance);
    for (const { texture } of appearance.images) this.textures.set(texture, (this.textures.get(texture) ?? 0) + 1);
    this.mostImages = Math.max(this.mostImages, appearance.images.length);
    appearance.pool = this;
    appearance.row = this.first?.shader.rowOf(appearance.recipe);
    return !!appearance.row && !this.next && this.slotsWanted <= this.slots;
  }

  /** Says whether any are left. With the last, it frees all that it has. */
  remove(appearance: Appearance): boolean {
    const { appearances, textures } = this;
    appearances.delete(appearance);
    appearance.row = undefined;
    for (const { texture } of appearance.images) {
      textures.set(texture, textures.get(texture)! - 1);
      if (textures.get(texture)) continue;
      textures.delete(texture);
      this.imageSlots.clear();
    }
    if (appearances.size > 0) return true;
    this.next?.dispose();
    this.keep(0);
    return false;
  }

  /** Says whether it has nothing more to do. One shader compiles at a time, so prefabs that load together share the next. */
  update(): boolean {
    if (this.next) {
      if (!this.next.call.ready) return false;
      this.takeUp(this.next);
      this.next = undefined;
      this.isStale = true;
    }
    if (!this.isStale) return true;
    this.isStale = false;
    const appearances = [...this.appearances];
    const needsDepth = appearances.some(({ style }) => style.needs.depth);
    const mostToSplat = appearances.reduce((most, each) => Math.max(most, each.mostToSplat), 0);
    const prime = (batch: Batch): void => batch.prime(needsDepth, appearances[0].images[0], mostToSplat);
    if (appearances.every(({ row }) => row) && this.slotsWanted <= this.slots) {
      prime(this.first);
      return true;
    }
    const recipes = appearances.map(({ recipe }) => recipe);
    const batch = this.createBatch(new DrawShader(recipes, this.slotsWanted, this.isShared));
    prime(batch);
    if (this.first) this.next = batch;
    else this.takeUp(batch);
    return this.update();
  }

  /** One that nothing else has used in this frame, for any camera. */
  take(frame: number): Batch {
    if (frame !== this.frame) this.taken = 0;
    this.frame = frame;
    this.mostTaken = Math.max(this.mostTaken, this.taken + 1);
    return (this.batches[this.taken++] ??= this.createBatch(this.first.shader));
  }

  /** Frees the batches that have not been needed since the last time. */
  trim(): void {
    this.keep(Math.max(this.mostTaken, 1));
    this.mostTaken = 0;
  }

  private get slotsWanted(): number {
    return this.isShared ? slotsFor(Math.max(this.textures.size, this.mostImages)) : this.mostImages;
  }

  private createBatch(shader: DrawShader): Batch {
    return new Batch(shader, this.example, this.executor, this.adapter);
  }

  private takeUp(batch: Batch): void {
    const { shader } = batch;
    this.keep(0);
    this.batches.push(batch);
    this.taken = 0;
    this.slots = shader.slots;
    this.imageSlots.clear();
    this.capacity = this.executor.capacity(shader.words) * shader.words;
    for (const appearance of this.appearances) appearance.row = shader.rowOf(appearance.recipe);
  }

  private keep(count: number): void {
    for (const batch of this.batches.splice(count)) batch.dispose();
  }
}
