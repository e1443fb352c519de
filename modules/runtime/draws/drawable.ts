import type { DrawStyle } from '../../compiler/draw-style';
import type { Stream } from '../../simulation/executor';
import type { SystemSimulation } from '../../simulation/system-simulation';
import { imagesOf } from '../../stack/material-images';
import type { Camera, Sphere } from '../camera';
import type { Layering } from '../layering';
import type { TextureLibrary } from '../prefab/texture-library';
import { Batch, type BatchSource } from './batch';
import type { BatchPool, BatchPools } from './batch-pools';
import type { Draw } from './draw';

/** Past this many records, a draw call of their own costs less than copying them. */
const mostGathered = 20_000;
/** In metres: enough to put trails under their own particles. */
const trailsBehind = 1e-4;

/** Where an instance is for the camera in hand, and how it is layered. Its systems share one. */
export type Bounds = Sphere & Layering;

let made = 0;

/** One stream of a system's records, its particles or its trails, as it waits to be drawn. */
export class Drawable implements BatchSource {
  /** Settles ties: what was made first is drawn first. */
  readonly serial = made++;
  order = 0;
  distance = 0;
  /** As of when it was queued. */
  count = 0;
  renderingGroupId = 0;
  /** These three are there whenever `pool` is. */
  records!: Stream;
  style!: DrawStyle;
  images!: Draw['images'];
  pool?: BatchPool;
  /** Draws straight from a large stream. It then stays as long as the stream, whose buffer it has been lent. */
  own?: Batch;
  private texturesVersion = -1;

  constructor(
    readonly simulation: SystemSimulation,
    readonly bounds: Bounds,
    private readonly pools: BatchPools,
    private readonly textures: TextureLibrary,
  ) {}

  /** Whether its shaders are compiled, or it has nothing to draw with. */
  get ready(): boolean {
    return (this.own ?? this.pool?.first)?.call.ready ?? true;
  }

  /** A listener may dispose of a system after it is queued. A CPU stream is then just empty. */
  get isStillThere(): boolean {
    return !!this.pool && (this.pool.capacity === Infinity || !this.simulation.isDisposed);
  }

  isSortedFor({ isOneOfSeveral }: Camera): boolean {
    return isOneOfSeveral && !!this.pool && !this.style.isTrail && this.simulation.drawList.followsViewpoint;
  }

  take(records: Stream, style: DrawStyle): void {
    const { textures } = this;
    if (records !== this.records) this.dropOwn();
    this.records = records;
    if (style === this.style && this.texturesVersion === textures.version) return;
    const images = imagesOf(style.images, textures);
    const pool = images && this.pools.use(style, images, this.simulation.executor, records.width);
    this.withdraw();
    this.style = style;
    this.images = images!;
    this.pool = pool;
    this.texturesVersion = textures.version;
  }

  /** Ranks it for a camera, and says whether it has anything to draw. Call it once the records are filled. */
  rank(camera: Camera): boolean {
    if (!this.pool) return false;
    this.count = this.records.bound;
    if (this.count === 0) {
      if (!this.pool.first) this.prime(camera);
      return false;
    }
    this.chooseBatch(camera);
    const { place, system } = this.simulation;
    camera.measure(this, place);
    this.distance += system.renderer.sortingFudge + (this.style.isTrail ? trailsBehind : 0);
    this.order = system.renderer.sortingOrder;
    return true;
  }

  /** Starts its shaders compiling before the first particle needs them. */
  prime(camera: Camera): void {
    const { pool } = this;
    if (!pool) return;
    this.chooseBatch(camera);
    const batch = this.own?.take(this) ?? (pool.first ?? pool.take()).takeLike(this);
    batch.call.prime(batch);
  }

  /** It is not drawn until the next `take`. */
  withdraw(): void {
    if (this.pool) this.pools.release(this.pool);
    this.pool = undefined;
    this.texturesVersion = -1;
  }

  dispose(): void {
    this.withdraw();
    this.dropOwn();
  }

  private chooseBatch(camera: Camera): void {
    this.renderingGroupId = this.bounds.renderingGroupId;
    const { records } = this;
    const { adapter } = this.pools;
    if (this.isSortedFor(camera)) {
      // WebGPU draws when the frame ends, so each camera needs a copy in its own order.
      if (this.own) records.reclaim?.();
      this.dropOwn();
    } else if (records.bound > Math.min(mostGathered, adapter.mostSharedRecords))
      this.own ??= new Batch(adapter.createDrawCall());
  }

  private dropOwn(): void {
    this.own?.dispose();
    this.own = undefined;
  }
}
