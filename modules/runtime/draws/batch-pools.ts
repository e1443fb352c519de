import { memoized } from '../../base/memoized';
import type { DrawStyle } from '../../compiler/draw-style';
import { isFileReference } from '../../format/references';
import type { Executor } from '../../simulation/executor';
import type { Adapter } from '../adapter';
import { Batch } from './batch';
import type { Draw } from './draw';

let objectsNamed = 0;
const idOf = memoized<object, number>(() => objectsNamed++);

/** Equal for systems that one draw can show. */
function keyOf(style: DrawStyle, images: Draw['images'], executor: Executor): string {
  // Each prefab paints the built-in textures for itself.
  const files = Object.keys(images).filter((name) => isFileReference(style.images[name].reference));
  return style.key + [...files.map((name) => images[name]), style.geometry, executor].map(idOf).join();
}

/** The batches that all systems which are drawn alike take turns in. */
export class BatchPool {
  users = 0;
  private readonly batches: Batch[] = [];
  private taken = 0;
  private mostTaken = 0;

  constructor(
    readonly key: string,
    /** The most records that one stream can hold. */
    readonly capacity: number,
    private readonly adapter: Adapter,
  ) {}

  get first(): Batch | undefined {
    return this.batches[0];
  }

  /** One that nothing else has used in this frame, for any camera. */
  take(): Batch {
    return (this.batches[this.taken++] ??= new Batch(this.adapter.createDrawCall()));
  }

  /** With `trims`, it frees the batches that have not been needed since the last time. */
  beginFrame(trims: boolean): void {
    this.mostTaken = Math.max(this.mostTaken, this.taken);
    this.taken = 0;
    if (!trims) return;
    this.keep(Math.max(this.mostTaken, 1));
    this.mostTaken = 0;
  }

  keep(count: number): void {
    for (const batch of this.batches.splice(count)) batch.dispose();
  }
}

/** A scene's pools. Each lasts as long as some system uses it. */
export class BatchPools {
  private readonly pools = new Map<string, BatchPool>();

  constructor(readonly adapter: Adapter) {}

  use(style: DrawStyle, images: Draw['images'], executor: Executor, recordWords: number): BatchPool {
    const key = keyOf(style, images, executor);
    const pool = this.pools.get(key) ?? new BatchPool(key, executor.capacity(recordWords), this.adapter);
    this.pools.set(key, pool);
    pool.users++;
    return pool;
  }

  release(pool: BatchPool): void {
    if (--pool.users > 0) return;
    pool.keep(0);
    this.pools.delete(pool.key);
  }

  beginFrame(trims: boolean): void {
    for (const pool of this.pools.values()) pool.beginFrame(trims);
  }
}
