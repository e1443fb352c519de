import type { Ranked } from './draw';

const keysEach = 3;

/** Puts things in the order of drawing. It sorts copies of their keys, which lie together, and makes no garbage. */
export class DrawQueue<Item extends Ranked> {
  length = 0;
  private readonly items: (Item | undefined)[] = [];
  private readonly keys: number[] = [];
  private order: number[] = [];
  private spare: number[] = [];

  /** Of two with one rank, the lower `serial` comes first. */
  add(item: Item, serial: number): void {
    const index = this.length++;
    this.items[index] = item;
    this.order[index] = this.spare[index] = index;
    this.keys[keysEach * index] = item.order;
    this.keys[keysEach * index + 1] = -item.distance;
    this.keys[keysEach * index + 2] = serial;
  }

  /** A merge sort, from the bottom up. */
  sort(): void {
    const { length } = this;
    for (let run = 1; run < length; run *= 2) {
      const { order, spare } = this;
      for (let start = 0; start < length; start += 2 * run) {
        const middle = Math.min(start + run, length);
        const end = Math.min(middle + run, length);
        for (let to = start, a = start, b = middle; to < end; to++)
          spare[to] = b === end || (a < middle && !this.precedes(order[b], order[a])) ? order[a++] : order[b++];
      }
      this.order = spare;
      this.spare = order;
    }
  }

  at(place: number): Item {
    return this.items[this.order[place]]!;
  }

  clear(): void {
    this.items.fill(undefined, 0, this.length);
    this.length = 0;
  }

  private precedes(a: number, b: number): boolean {
    const { keys } = this;
    for (let i = 0; i < keysEach; i++) {
      if (keys[keysEach * a + i] !== keys[keysEach * b + i]) return keys[keysEach * a + i] < keys[keysEach * b + i];
    }
    return false;
  }
}
