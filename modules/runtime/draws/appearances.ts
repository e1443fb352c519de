import { memoized } from '../../base/memoized';
import { DrawLayout } from '../../compiler/draw-layout';
import type { DrawStyle } from '../../compiler/draw-style';
import type { Executor } from '../../simulation/executor';
import { imagesOf } from '../../stack/material-images';
import type { Adapter } from '../adapter';
import type { TextureLibrary } from '../prefab/texture-library';
import { BatchPool, PooledAppearance } from './batch-pool';

let objectsNamed = 0;
const idOf = memoized<WeakKey, number>(() => objectsNamed++);

/** Each spare cell of a record costs a whole geometry's vertices, so only small ones mix records of different lengths. */
const mostVerticesToMix = 300;

/** Equal for styles that one draw can show, if they run on one back end. */
function sharingKey({ blendState, needs, geometry, record }: DrawStyle): string {
  const words = geometry.positions.length <= 3 * mostVerticesToMix ? 0 : record.words;
  return [blendState, needs.distorts, needs.resolutionScale, idOf(geometry), words].join();
}

interface Known {
  readonly appearance: PooledAppearance;
  readonly textures: TextureLibrary;
  readonly version: number;
}

/** A scene's appearances and their pools. Each lasts as long as some system uses it. */
export class Appearances {
  private readonly known = memoized<DrawStyle, Known[]>(() => []);
  private readonly pools = new Map<string, BatchPool>();
  /** Those that have a shader to start or to wait for. */
  private readonly unsettled = new Set<BatchPool>();

  constructor(private readonly adapter: Adapter) {}

  /** There is none until its images have loaded. Call `release` once for each. */
  use(style: DrawStyle, textures: TextureLibrary, executor: Executor): PooledAppearance | undefined {
    const known = this.known(style).find(
      (each) =>
        each.textures === textures && each.version === textures.version && each.appearance.pool.executor === executor,
    );
    const appearance = known?.appearance ?? this.create(style, textures, executor);
    if (appearance) appearance.users++;
    return appearance;
  }

  release(appearance: PooledAppearance | undefined): void {
    if (!appearance || --appearance.users > 0) return;
    const { style, pool } = appearance;
    const known = this.known(style);
    known.splice(
      known.findIndex((each) => each.appearance === appearance),
      1,
    );
    if (pool.remove(appearance)) return;
    this.pools.delete(pool.key);
    this.unsettled.delete(pool);
  }

  /** Has a pool look again at what its shader and passes need. */
  unsettle(pool: BatchPool): void {
    pool.isStale = true;
    this.unsettled.add(pool);
  }

  /** Starts the shaders that are lacking, and takes up those that have compiled. */
  update(): void {
    if (this.unsettled.size === 0) return;
    for (const pool of this.unsettled) if (pool.update()) this.unsettled.delete(pool);
  }

  trim(): void {
    for (const pool of this.pools.values()) pool.trim();
  }

  private create(style: DrawStyle, textures: TextureLibrary, executor: Executor): PooledAppearance | undefined {
    const images = imagesOf(style.images, textures);
    if (!images) return undefined;
    const appearance = new PooledAppearance(style, images, textures);
    const { recipe } = appearance;
    const alone = style.record.isShared ? '' : new DrawLayout([recipe]).key;
    const key = `${sharingKey(style)} ${idOf(executor)} ${alone}`;
    const pool = this.pools.get(key) ?? new BatchPool(key, style, executor, this.adapter);
    this.pools.set(key, pool);
    if (!pool.add(appearance)) this.unsettle(pool);
    this.known(style).push({ appearance, textures, version: textures.version });
    return appearance;
  }
}
