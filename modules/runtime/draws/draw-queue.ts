import type { Ranked } from './draw';

const keysEach = 3;

/** Puts things in the order of drawing. It sorts copies of their keys, which lie together, and makes no garbage. */
export class DrawQueue<Item extends Ranked> {
  length = 0;
  private readonly items: (Item | undefined)[] = [];
  private keys = new Float64Array(0);
  private order = new Int32Array(0);
  private spare = new Int32Array(0);
  /** Where each run that is in order begins. */
  private starts = new Int32Array(1);

  /** Of two with one rank, the lower `serial` comes first. */
  add(item: Item, serial: number): void {
    const index = this.length++;
    if (index === this.order.length) this.grow(2 * index + 64);
    this.items[index] = item;
    this.keys[keysEach * index] = item.order;
    this.keys[keysEach * index + 1] = -item.distance;
    this.keys[keysEach * index + 2] = serial;
  }

  /** A merge sort of the runs that it finds. Short runs are merged with each other before they meet a long one. */
  sort(): void {
    const { length, keys, starts, order, spare } = this;
    this.startFromLastOrder();
    for (let end = 1, runs = (starts[0] = 0); end <= length; end++) {
      if (end < length && !precedes(keys, order[end], order[end - 1])) continue;
      for (; runs > 0 && (end === length || starts[runs] - starts[runs - 1] <= 2 * (end - starts[runs])); runs--) {
        const start = starts[runs - 1];
        const middle = starts[runs];
        for (let i = start; i < middle; i++) spare[i] = order[i];
        for (let to = start, a = start, b = middle; a < middle; to++)
          order[to] = b < end && precedes(keys, order[b], spare[a]) ? order[b++] : spare[a++];
      }
      starts[++runs] = end;
    }
  }

  at(place: number): Item {
    const item = this.items[this.order[place]]!;
    item.lastPlace = place;
    return item;
  }

  clear(): void {
    this.items.fill(undefined, 0, this.length);
    this.length = 0;
  }

  /** Little changes from frame to frame, so that has long runs. Newcomers go last. */
  private startFromLastOrder(): void {
    const { length, order, spare, starts: newcomers, items } = this;
    let end = 0;
    let late = 0;
    spare.fill(-1);
    for (let i = 0; i < length; i++) {
      const place = items[i]!.lastPlace ?? 0;
      if (spare[place] < 0) spare[place] = i;
      else newcomers[late++] = i;
    }
    for (let place = 0; end < length - late; place++) if (spare[place] >= 0) order[end++] = spare[place];
    for (let i = 0; i < late; i++) order[end++] = newcomers[i];
  }

  private grow(capacity: number): void {
    const { keys } = this;
    (this.keys = new Float64Array(keysEach * capacity)).set(keys);
    this.order = new Int32Array(capacity);
    this.spare = new Int32Array(capacity);
    this.starts = new Int32Array(capacity + 2);
  }
}

function precedes(keys: Float64Array, a: number, b: number): boolean {
  a *= keysEach;
  b *= keysEach;
  if (keys[a] !== keys[b]) return keys[a] < keys[b];
  return keys[a + 1] !== keys[b + 1] ? keys[a + 1] < keys[b + 1] : keys[a + 2] < keys[b + 2];
}
