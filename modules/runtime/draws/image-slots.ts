import { type BoundImage, slotOf } from './draw';

/** Which image each slot of a shared shader has. An image keeps its slot from draw to draw, so that few are bound anew. */
export class ImageSlots {
  private readonly held: BoundImage[] = [];

  /** Gives up to `most` slots, with the first `count` of `wanted` among them. */
  assign(wanted: readonly BoundImage[], count: number, most: number): readonly BoundImage[] {
    const { held } = this;
    let spare = 0;
    for (let i = 0; i < count; i++) {
      const image = wanted[i];
      let slot = slotOf(image, held, held.length);
      if (slot < 0 && held.length < most) slot = held.length;
      while (slot < 0) if (slotOf(held[spare++], wanted, count) < 0) slot = spare - 1;
      if (held[slot]?.texture !== image.texture || !repeatsAlike(held[slot], image)) held[slot] = image;
    }
    return held;
  }

  /** Call it when one of its textures may be freed, or the number of slots changes. */
  clear(): void {
    this.held.length = 0;
  }
}

export const repeatsAlike = (a: BoundImage, b: BoundImage): boolean =>
  a.repeatsX === b.repeatsX && a.repeatsY === b.repeatsY;
