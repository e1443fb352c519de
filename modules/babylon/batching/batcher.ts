import type { Scene } from '@babylonjs/core/scene.js';
import type { DrawStyle } from '../../compiler/draw-style';
import type { Batch } from '../batch';
import { justAfter } from '../draw-order';
import { DrawQueue } from './draw-queue';
import { Drawable } from './drawable';
import { Group } from './group';
import { ScreenCells } from './screen-cells';
import { Style } from './style';
import { listTransparentMeshes, type Obstacle } from './transparent-meshes';

/** How many draw calls back a system looks for one to join. */
const furthestLookBack = 32;
/** Spare batches are kept this long, so that effects which come and go allocate nothing. */
const framesKept = 300;
/** A lit draw takes this many lights. With more in the scene, each system picks its own nearest. */
const mostSharedLights = 8;

const shines = ({ intensity }: { intensity: number }): boolean => intensity > 0;

/**
 * Turns what one camera sees into few draw calls. It goes from far to near, and lets each system join an earlier draw of
 * its style if that cannot change the picture: all that lies between is additive like itself, or elsewhere on screen.
 */
export class Batcher {
  private readonly styles = new Map<string, Style>();
  private readonly queued = new DrawQueue<Drawable | Obstacle>();
  private readonly obstacles: Obstacle[] = [];
  private readonly groups: Group[] = [];
  private groupCount = 0;
  private readonly batches: Batch[] = [];
  private readonly cells = new ScreenCells();
  private sharesLights = true;
  private frames = 0;

  constructor(readonly scene: Scene) {}

  useStyle(key: string, contents: DrawStyle, capacity: number): Style {
    if (!this.styles.has(key)) this.styles.set(key, new Style(key, contents, capacity, this.scene));
    const style = this.styles.get(key)!;
    style.users++;
    return style;
  }

  releaseStyle(style: Style): void {
    if (--style.users > 0) return;
    style.dispose();
    this.styles.delete(style.key);
  }

  beginFrame(): void {
    for (const style of this.styles.values()) style.beginFrame();
    if (++this.frames % framesKept > 0) return;
    for (const style of this.styles.values()) style.trim();
    // Their lists hold on to systems that may be gone.
    this.groups.length = 0;
  }

  queue(drawable: Drawable): void {
    this.queued.add(drawable);
  }

  /** Shows what has been queued, in place of what the last camera saw. */
  draw(): void {
    const { queued, batches, groups, scene } = this;
    while (batches.length > 0) batches.pop()!.hide();
    const obstacleCount = queued.length > 1 ? listTransparentMeshes(scene, this.obstacles) : 0;
    for (let i = 0; i < obstacleCount; i++) queued.add(this.obstacles[i]);
    this.groupCount = 0;
    this.sharesLights =
      scene.lights.length <= mostSharedLights || scene.lights.filter(shines).length <= mostSharedLights;
    queued.sort();
    for (let i = 0; i < queued.length; i++) {
      const item = queued.at(i);
      if (!(item instanceof Drawable)) this.open(undefined).cover(item, scene.getTransformMatrix());
      else if (item.isStillThere) (this.groupToJoin(item) ?? this.open(item.style)).add(item);
    }
    queued.clear();

    let last: Drawable | undefined;
    for (let i = 0; i < this.groupCount; i++) {
      const { style, members, count } = groups[i];
      if (!style) continue;
      const [first] = members;
      if (last) justAfter(first, last);
      const batch = first.own ?? style.take();
      if (first.own) batch.show(first, first.records);
      else batch.showGathered(members, count);
      batches.push(batch);
      last = first;
    }
  }

  private open(style: Style | undefined): Group {
    return (this.groups[this.groupCount++] ??= new Group()).open(style);
  }

  private groupToJoin(drawable: Drawable): Group | undefined {
    const style = drawable.style!;
    if (drawable.own || (style.isLit && !this.sharesLights)) return undefined;
    const toClip = this.scene.getTransformMatrix();
    let cells: ScreenCells | undefined;
    for (let i = this.groupCount - 1; i >= Math.max(0, this.groupCount - furthestLookBack); i--) {
      const group = this.groups[i];
      if (group.style === style && hasRoom(group, drawable)) return group;
      if (style.isOpaque || group.style?.isOpaque || (style.isAdditive && group.style?.isAdditive)) continue;
      if (group.overlaps((cells ??= this.cells.clear().add(drawable.bounds, toClip)), toClip)) break;
    }
    return undefined;
  }
}

function hasRoom(group: Group, { simulation, count, style, bounds }: Drawable): boolean {
  const first = group.members[0];
  if (first.bounds.renderingGroupId !== bounds.renderingGroupId) return false;
  if (first.own || (style!.isTimed && first.simulation.drawList.seconds !== simulation.drawList.seconds)) return false;
  // A stream doubles as it grows.
  return 2 * (group.records + count) <= style!.capacity;
}
