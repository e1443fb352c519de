import { rowBits } from '../../../shaders/particle/record';
import type { Sphere } from '../camera';
import type { Appearance } from './appearance';
import type { BatchPool } from './batch-pool';
import { type BoundImage, slotOf } from './draw';
import type { Drawable } from './drawable';
import { repeatsAlike } from './image-slots';
import { ScreenCells, ScreenRect } from './screen-cells';

const mostRows = 2 ** rowBits - 1;

let opened = 0;
const rect = new ScreenRect();

/** What one draw will hold, or one of the scene's own transparent meshes. Reused from frame to frame. */
export class Group {
  /** Only the first `count` and `imageCount` are of this frame. */
  readonly members: Drawable[] = [];
  readonly images: BoundImage[] = [];
  count = 0;
  imageCount = 0;
  /** No fewer than it needs in the table: one for each appearance, or for each system of one that moves with a clock. */
  rows = 0;
  /** Of its records, as they were queued. */
  words = 0;
  /** None for a mesh of the scene. */
  pool: BatchPool | undefined = undefined;
  renderingGroupId = 0;
  needsDepth = false;
  isAdditive = false;
  /** Its first member that takes the scene's lights. */
  lit: Drawable | undefined = undefined;
  private openedAt = 0;
  /** Where it draws at all, and where it does more than add light. */
  private readonly drawn = new ScreenCells();
  private readonly covered = new ScreenCells();
  /** Members are mapped only once something has to pass them. */
  private mapped = 0;

  open(pool: BatchPool | undefined, renderingGroupId: number): this {
    this.pool = pool;
    this.renderingGroupId = renderingGroupId;
    this.openedAt = opened++;
    this.lit = undefined;
    this.needsDepth = false;
    this.isAdditive = !!pool;
    this.count = this.imageCount = this.rows = this.words = this.mapped = 0;
    this.drawn.clear();
    this.covered.clear();
    return this;
  }

  add(drawable: Drawable): void {
    const { appearance } = drawable;
    this.members[this.count++] = drawable;
    this.words += drawable.count * appearance.recipe.words;
    if (appearance.joinedAt !== this.openedAt || appearance.row!.clocks.length > 0) this.rows++;
    if (appearance.joinedAt === this.openedAt) return;
    appearance.joinedAt = this.openedAt;
    this.isAdditive &&= appearance.isAdditive;
    this.needsDepth ||= appearance.style.needs.depth;
    if (appearance.isLit) this.lit ??= drawable;
    const { images } = appearance;
    for (let i = 0; i < images.length; i++)
      if (slotOf(images[i], this.images, this.imageCount) < 0) this.images[this.imageCount++] = images[i];
  }

  /** For a drawable of the group's own pool. */
  hasRoomFor({ appearance, count }: Drawable, sharesLights: boolean): boolean {
    // A stream doubles as it grows.
    if (2 * (this.words + count * appearance.recipe.words) > this.pool!.capacity || this.rows === mostRows)
      return false;
    if (appearance.isLit && this.lit && !sharesLights) return false;
    return appearance.joinedAt === this.openedAt || this.hasSlotsFor(appearance);
  }

  cover(sphere: Sphere, toClip: Float64Array, isAdditive = false): void {
    this.drawn.add(rect.around(sphere, toClip));
    if (!isAdditive) this.covered.add(rect);
  }

  /** Whether the picture could change if something that lies there were drawn before it, and not after. */
  hides(other: ScreenRect, isAdditive: boolean, toClip: Float64Array): boolean {
    const cells = isAdditive ? this.covered : this.drawn;
    while (!cells.overlaps(other)) {
      if (this.mapped === this.count) return false;
      const { bounds, appearance } = this.members[this.mapped++];
      this.cover(bounds, toClip, appearance.isAdditive);
    }
    return true;
  }

  private hasSlotsFor({ images }: Appearance): boolean {
    let count = this.imageCount;
    for (let i = 0; i < images.length; i++) {
      const slot = slotOf(images[i], this.images, this.imageCount);
      if (slot < 0) count++;
      else if (!repeatsAlike(this.images[slot], images[i])) return false;
    }
    return count <= this.pool!.slots;
  }
}
