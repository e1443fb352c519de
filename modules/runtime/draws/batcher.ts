import { mostLights } from '../../../shaders/particle/scene';
import { tableWidth } from '../../compiler/draw-shader';
import { CpuExecutor } from '../../simulation/cpu/cpu-executor';
import { mostSharedRecords } from '../../simulation/draw-list';
import type { Executor } from '../../simulation/executor';
import type { Viewpoint } from '../../simulation/sorting/particle-sort';
import type { Adapter } from '../adapter';
import type { Camera } from '../camera';
import { Appearances } from './appearances';
import type { Batch } from './batch';
import type { BatchPool } from './batch-pool';
import type { Draw, TransparentMesh } from './draw';
import { DrawQueue } from './draw-queue';
import { Drawable } from './drawable';
import { fillBatch, rankLike } from './fill-batch';
import { Group } from './group';
import { ScreenRect } from './screen-cells';
import { ValueTable } from './value-table';

/** How many draw calls back a system looks for one to join. */
const furthestLookBack = 48;
/** A trail has no leaner record to gain by drawing alone, and on the GPU its count is a loose bound. */
const pointsInTrail = 8;
/** Spare batches are kept this long, so that effects which come and go allocate nothing. */
const framesKept = 300;

/**
 * Turns what one camera sees into few draws. It goes from far to near, and lets each system join an earlier draw of
 * its pool if that cannot change the picture. Then each system writes its records straight into its draw.
 */
export class Batcher {
  readonly appearances: Appearances;
  /** Holds the rows of all the cameras of a frame, since WebGPU draws when the frame ends. */
  readonly table = new ValueTable(tableWidth);
  /** A system with more records than this is drawn alone. */
  mostShared = mostSharedRecords;
  /** The records of a longer list outgrow the processor's cache. */
  mostCachedWords = 2 ** 19;
  private readonly queued = new DrawQueue<Drawable | TransparentMesh>();
  private readonly transparentMeshes: TransparentMesh[] = [];
  private readonly groups: Group[] = [];
  private groupCount = 0;
  private readonly draws: Draw[] = [];
  private readonly rect = new ScreenRect();
  /** With more lights in the scene than a draw takes, each lit system picks its own nearest. */
  private sharesLights = true;
  private unsubmitted: Executor | undefined = undefined;
  private frames = 0;
  private lists = 0;

  constructor(private readonly adapter: Adapter) {
    this.appearances = new Appearances(adapter);
  }

  beginFrame(): void {
    this.table.clear();
    if (++this.frames % framesKept > 0) return;
    this.appearances.trim();
    // Their lists hold on to systems that may be gone.
    this.groups.length = 0;
  }

  dropQueued(): void {
    this.queued.clear();
  }

  /** For one that has its rank and its count. */
  queue(drawable: Drawable): void {
    const appearance = drawable.count > this.mostShared ? (drawable.alone ?? drawable.shared) : drawable.shared;
    if (!appearance) return;
    if (drawable.appearance !== appearance) drawable.appearance = appearance;
    this.queued.add(drawable, drawable.serial);
  }

  /** Each submission to the GPU is dear, so a list of draws has one. */
  submitAtEnd(executor: Executor): void {
    if (!(executor instanceof CpuExecutor)) this.unsubmitted = executor;
  }

  /** Of what has been queued since the last call. */
  listDraws(camera: Camera, viewpoint: Viewpoint): readonly Draw[] {
    const { groups, draws } = this;
    this.appearances.update();
    this.formGroups(camera);
    let count = 0;
    let words = 0;
    for (let i = 0; i < this.groupCount; i++) words += groups[i].words;
    const isVast = words > this.mostCachedWords;
    for (let i = 0; i < this.groupCount; i++) {
      const { pool } = groups[i];
      if (!pool) continue;
      draws[count++] = this.fill(groups[i], pool, viewpoint, isVast);
      this.submitAtEnd(pool.executor);
    }
    draws.length = count;
    this.unsubmitted = void this.unsubmitted?.submit();
    return draws;
  }

  private fill(group: Group, pool: BatchPool, viewpoint: Viewpoint, isVast: boolean): Batch {
    const { frames } = this;
    const first = group.members[0];
    if (pool.isShared || first.sort?.followsViewpoint)
      return fillBatch(pool.take(frames), group, this.table, viewpoint, isVast);
    // A later camera draws the same records.
    const { filled } = first;
    if (filled?.frame === frames && filled.batch.shader === pool.first.shader) return rankLike(filled.batch, group);
    return (first.filled = {
      frame: frames,
      batch: fillBatch(pool.take(frames), group, this.table, viewpoint, isVast),
    }).batch;
  }

  private formGroups({ toClip }: Camera): void {
    const { queued, adapter, transparentMeshes } = this;
    this.groupCount = 0;
    this.lists++;
    if (queued.length > 1) {
      const count = adapter.listTransparentMeshes(transparentMeshes);
      for (let i = 0; i < count; i++) queued.add(transparentMeshes[i], -1);
      this.sharesLights = adapter.countLights() <= mostLights;
    }
    queued.sort();
    for (let i = 0; i < queued.length; i++) {
      const item = queued.at(i);
      if (!(item instanceof Drawable)) this.open(undefined, 0).cover(item, toClip);
      else if (item.appearance.row)
        (this.groupToJoin(item, toClip) ?? this.open(item.appearance.pool, item.bounds.renderingGroupId)).add(item);
    }
    queued.clear();
  }

  private open(pool: BatchPool | undefined, renderingGroupId: number): Group {
    if (pool) pool.listedAt = this.lists;
    return (this.groups[this.groupCount++] ??= new Group()).open(pool, renderingGroupId);
  }

  private groupToJoin(drawable: Drawable, toClip: Float64Array): Group | undefined {
    const { appearance, bounds } = drawable;
    const { pool, isAdditive } = appearance;
    const most = drawable.isTrail ? pointsInTrail * this.mostShared : this.mostShared;
    if (pool.listedAt !== this.lists || drawable.count > most) return undefined;
    let rect: ScreenRect | undefined;
    for (let i = this.groupCount - 1; i >= Math.max(0, this.groupCount - furthestLookBack); i--) {
      const group = this.groups[i];
      const other = group.pool;
      if (other && group.renderingGroupId !== bounds.renderingGroupId) continue;
      if (other === pool && group.hasRoomFor(drawable, this.sharesLights)) return group;
      if (!pool.isOrdered || other?.isOrdered === false) continue;
      if ((other?.scale ?? 1) !== pool.scale) {
        // A layer is laid over the scene at its first draw, with all that it will hold.
        if (pool.scale === 1) break;
      } else if (!(isAdditive && group.isAdditive)) {
        if (group.hides((rect ??= this.rect.around(bounds, toClip)), isAdditive, toClip)) break;
      }
    }
    return undefined;
  }
}
