import type { Sphere } from '../camera';
import type { Drawable } from './drawable';
import { ScreenCells } from './screen-cells';

/** What one draw will hold, or one of the scene's own transparent meshes. Reused from frame to frame. */
export class Group {
  /** Only the first `count` are of this frame. */
  readonly members: Drawable[] = [];
  count = 0;
  /** None for a mesh of the scene. */
  first?: Drawable;
  isOpaque = false;
  isAdditive = false;
  private records = 0;
  private readonly cells = new ScreenCells();
  /** Members are mapped only once something has to pass them. */
  private mapped = 0;

  open(): this {
    this.first = undefined;
    this.isOpaque = this.isAdditive = false;
    this.count = this.records = this.mapped = 0;
    this.cells.clear();
    return this;
  }

  add(drawable: Drawable): void {
    this.members[this.count++] = drawable;
    this.records += drawable.count;
    if (this.first) return;
    this.first = drawable;
    this.isOpaque = drawable.style.isOpaque;
    this.isAdditive = drawable.style.isAdditive;
  }

  /** For a drawable of the group's own pool. */
  hasRoomFor({ simulation, count, style, pool, renderingGroupId }: Drawable): boolean {
    const first = this.first!;
    if (first.own || first.renderingGroupId !== renderingGroupId) return false;
    if (style.isTimed && first.simulation.drawList.seconds !== simulation.drawList.seconds) return false;
    // A stream doubles as it grows.
    return 2 * (this.records + count) <= pool!.capacity;
  }

  cover(sphere: Sphere, toClip: Float64Array): void {
    this.cells.add(sphere, toClip);
  }

  overlaps(cells: ScreenCells, toClip: Float64Array): boolean {
    while (this.mapped < this.count) this.cover(this.members[this.mapped++].bounds, toClip);
    return this.cells.overlaps(cells);
  }
}
