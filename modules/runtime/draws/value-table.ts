import type { Clock } from '../../../shaders/language/shader/values';
import type { SystemSimulation } from '../../simulation/system-simulation';
import type { Appearance } from './appearance';
import { type BoundImage, slotOf } from './draw';

/** Stands where a clock can, and works out its own number. */
export interface LiveValue {
  write(floats: Float32Array, at: number, system: SystemSimulation): void;
}

let clears = 0;

/** The values of the materials that are being drawn, as their shaders read them. Places count fours of floats. */
export class ValueTable {
  floats: Float32Array;
  length = 0;
  private clearedAt = clears++;

  constructor(capacity: number) {
    this.floats = new Float32Array(4 * capacity);
  }

  clear(): this {
    this.length = 0;
    this.clearedAt = clears++;
    return this;
  }

  /** Writes the row for a system in a draw with these images. */
  write(place: number, { row, images }: Appearance, slots: readonly BoundImage[], system: SystemSimulation): void {
    const { clocks, tables, floats } = row!;
    this.floats.set(floats, 4 * place);
    for (let i = 0; i < tables.length; i++) {
      const use = tables[i];
      if (use.addedAt !== this.clearedAt) {
        use.addedAt = this.clearedAt;
        use.place = this.reserve(use.table.length / 4);
        this.floats.set(use.table, 4 * use.place);
      }
      this.floats[4 * place + use.at] = use.place;
    }
    for (let i = 0; i < row!.images.length; i++) {
      const { at, image } = row!.images[i];
      this.floats[4 * place + at] = slotOf(images[image], slots, slots.length);
    }
    for (let i = 0; i < clocks.length; i++) {
      const clock = clocks[i].clock as Clock | LiveValue;
      const at = 4 * place + clocks[i].at;
      if ('write' in clock) clock.write(this.floats, at, system);
      else this.floats[at] = (clock.start + clock.rate * system.drawnSeconds) % clock.period;
    }
  }

  /** Gives the place of so much room. */
  reserve(length: number): number {
    const place = this.length;
    this.length += length;
    while (4 * this.length > this.floats.length) {
      const old = this.floats;
      (this.floats = new Float32Array(2 * old.length)).set(old);
    }
    return place;
  }
}
