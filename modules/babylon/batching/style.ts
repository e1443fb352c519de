import type { Scene } from '@babylonjs/core/scene.js';
import { memoized } from '../../base/memoized';
import type { DrawStyle, Needs } from '../../compiler/draw-style';
import { isFileReference } from '../../format/references';
import type { Executor } from '../../simulation/executor';
import { Batch } from '../batch';
import type { MaterialImages } from '../shading/images';

let objectsNamed = 0;
const idOf = memoized<object, number>(() => objectsNamed++);

/** Equal for contents that one draw call can show. */
export function styleKey(
  { key, images: uses, geometry }: DrawStyle,
  images: MaterialImages,
  executor: Executor,
): string {
  // Each prefab paints the built-in textures for itself.
  const files = Object.keys(uses).filter((name) => isFileReference(uses[name].reference));
  return key + [...files.map((name) => images[name]), geometry, executor].map(idOf).join();
}

/** One way of drawing records, with the batches that the systems drawn so take turns in. */
export class Style {
  users = 0;
  /** Additive things look the same in any order among themselves, and opaque ones in any order at all. */
  readonly isAdditive: boolean;
  readonly isOpaque: boolean;
  /** Its picture moves with the clock of the system. */
  readonly isTimed: boolean;
  readonly isLit: boolean;
  readonly needs: Needs;
  private readonly batches: Batch[] = [];
  private taken = 0;
  private mostTaken = 0;

  constructor(
    readonly key: string,
    style: DrawStyle,
    /** The most records that one stream can hold. */
    readonly capacity: number,
    private readonly scene: Scene,
  ) {
    this.isAdditive = style.isAdditive;
    this.isOpaque = style.isOpaque;
    this.isTimed = style.isTimed;
    this.isLit = style.isLit;
    this.needs = style.needs;
  }

  get first(): Batch | undefined {
    return this.batches[0];
  }

  /** One that nothing else has used in this frame, for any camera. */
  take(): Batch {
    return (this.batches[this.taken++] ??= new Batch(this.scene));
  }

  beginFrame(): void {
    this.mostTaken = Math.max(this.mostTaken, this.taken);
    this.taken = 0;
  }

  /** Frees the batches that have not been needed since the last call. */
  trim(): void {
    for (const batch of this.batches.splice(Math.max(this.mostTaken, 1))) batch.dispose();
    this.mostTaken = 0;
  }

  dispose(): void {
    for (const batch of this.batches.splice(0)) batch.dispose();
  }
}
