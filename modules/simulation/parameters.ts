import { pinned } from '../base/pinned';
import { ParameterBlock } from '../compiler/parameter-block';
import { slot } from '../stack/slots';
import { heap } from './cpu/heap';

/** Enough for all but the largest jobs, so that the arrays stay `pinned`. */
const firstWords = 4096;

/** It lies in the kernels' memory, so a job on the CPU copies nothing. A job may replace `ints` and `floats`. */
class Parameters extends ParameterBlock {
  address = 0;
  private words = 0;

  constructor() {
    super();
    this.grow(firstWords);
    this.append(slot.words);
  }

  protected override grow(words: number): void {
    const address = heap.allocate(4 * words);
    heap.words.set(this.ints, address / 4);
    heap.free(this.address, 4 * this.words);
    this.address = address;
    this.words = words;
    this.view();
  }

  view(): void {
    this.ints = new Int32Array(heap.memory.buffer, this.address, this.words);
    this.floats = new Float32Array(heap.memory.buffer, this.address, this.words);
  }
}

/** All systems take turns in one block, which so stays in the processor's cache. Each fills it just before its jobs. */
export const parameters = pinned(new Parameters());
heap.onGrown = () => parameters.view();
