import type { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { Drawable } from './drawable';
import { ScreenCells, type Sphere } from './screen-cells';
import type { Style } from './style';

/** What one draw call will hold, or one of the scene's own transparent meshes. Reused from frame to frame. */
export class Group {
  /** Only the first `count` are of this frame. */
  readonly members: Drawable[] = [];
  count = 0;
  records = 0;
  /** None for a mesh of the scene. */
  style?: Style;
  private readonly cells = new ScreenCells();
  /** Members are mapped only once something has to pass them. */
  private mapped = 0;

  open(style: Style | undefined): this {
    this.style = style;
    this.count = this.records = this.mapped = 0;
    this.cells.clear();
    return this;
  }

  add(drawable: Drawable): void {
    this.members[this.count++] = drawable;
    this.records += drawable.count;
  }

  cover(sphere: Sphere, toClip: Matrix): void {
    this.cells.add(sphere, toClip);
  }

  overlaps(cells: ScreenCells, toClip: Matrix): boolean {
    while (this.mapped < this.count) this.cover(this.members[this.mapped++].bounds, toClip);
    return this.cells.overlaps(cells);
  }
}
