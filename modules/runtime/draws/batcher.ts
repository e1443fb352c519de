import type { Adapter } from '../adapter';
import type { Camera } from '../camera';
import { BatchPools } from './batch-pools';
import type { Draw, TransparentMesh } from './draw';
import { DrawQueue } from './draw-queue';
import { Drawable } from './drawable';
import { Group } from './group';
import { ScreenCells } from './screen-cells';

/** How many draw calls back a system looks for one to join. */
const furthestLookBack = 32;
/** Spare batches are kept this long, so that effects which come and go allocate nothing. */
const framesKept = 300;
/** A lit draw takes this many lights. With more in the scene, each system picks its own nearest. */
const mostSharedLights = 8;

/**
 * Turns what one camera sees into few draws. It goes from far to near, and lets each system join an earlier draw of
 * its style if that cannot change the picture: all that lies between is additive like itself, or elsewhere on screen.
 */
export class Batcher {
  readonly pools: BatchPools;
  private readonly queued = new DrawQueue<Drawable | TransparentMesh>();
  private readonly transparentMeshes: TransparentMesh[] = [];
  private readonly groups: Group[] = [];
  private groupCount = 0;
  private readonly draws: Draw[] = [];
  private readonly cells = new ScreenCells();
  private sharesLights = true;
  private frames = 0;

  constructor(private readonly adapter: Adapter) {
    this.pools = new BatchPools(adapter);
  }

  beginFrame(): void {
    const trims = ++this.frames % framesKept === 0;
    this.pools.beginFrame(trims);
    // Their lists hold on to systems that may be gone.
    if (trims) this.groups.length = 0;
  }

  /** Call it once the records are filled. */
  offer(drawable: Drawable, camera: Camera): void {
    if (drawable.rank(camera)) this.queued.add(drawable, drawable.serial);
  }

  /** Of what has been offered since the last call. */
  listDraws(camera: Camera): readonly Draw[] {
    const { groups, draws } = this;
    this.formGroups(camera);
    let count = 0;
    for (let i = 0; i < this.groupCount; i++) {
      const group = groups[i];
      const { first } = group;
      if (first) draws[count++] = first.own?.take(first) ?? first.pool!.take().gather(group.members, group.count);
    }
    draws.length = count;
    for (let i = 0; i < this.groupCount; i++) groups[i].first?.simulation.executor.submit();
    return draws;
  }

  private formGroups({ toClip }: Camera): void {
    const { queued, adapter, transparentMeshes } = this;
    this.groupCount = 0;
    if (queued.length > 1) {
      const count = adapter.listTransparentMeshes(transparentMeshes);
      for (let i = 0; i < count; i++) queued.add(transparentMeshes[i], -1);
      this.sharesLights = adapter.countLights() <= mostSharedLights;
    }
    queued.sort();
    for (let i = 0; i < queued.length; i++) {
      const item = queued.at(i);
      if (!(item instanceof Drawable)) this.open().cover(item, toClip);
      else if (item.isStillThere) (this.groupToJoin(item, toClip) ?? this.open()).add(item);
    }
    queued.clear();
  }

  private open(): Group {
    return (this.groups[this.groupCount++] ??= new Group()).open();
  }

  private groupToJoin(drawable: Drawable, toClip: Float64Array): Group | undefined {
    const { style, pool } = drawable;
    if (drawable.own || (style.isLit && !this.sharesLights)) return undefined;
    let cells: ScreenCells | undefined;
    for (let i = this.groupCount - 1; i >= Math.max(0, this.groupCount - furthestLookBack); i--) {
      const group = this.groups[i];
      if (group.first?.pool === pool && group.hasRoomFor(drawable)) return group;
      if (style.isOpaque || group.isOpaque || (style.isAdditive && group.isAdditive)) continue;
      if (group.overlaps((cells ??= this.cells.clear().add(drawable.bounds, toClip)), toClip)) break;
    }
    return undefined;
  }
}
