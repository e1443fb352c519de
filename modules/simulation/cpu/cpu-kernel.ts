import type { Append, Kernel } from '../../../shaders/language/kernel';
import { call } from '../../../shaders/language/wasm/calling';
import { emitWasm } from '../../../shaders/language/wasm/emit-wasm';
import type { CpuStream } from './cpu-stream';
import { heap } from './heap';

/** The host's side of one append: what it does to its stream before and after a call. */
class Target {
  readonly extends: boolean;
  private readonly updates: boolean;
  private readonly isColumns: boolean;
  private readonly words: number;
  private readonly cursor: number;
  private readonly stride: number;

  constructor({ mode, layout, values }: Append, index: number) {
    this.extends = mode === 'extend';
    this.updates = mode === 'update';
    this.isColumns = layout === 'columns';
    this.words = values.length;
    this.cursor = call.cursor(index);
    this.stride = call.stride(index);
  }

  makeRoom(stream: CpuStream, items: number, source: CpuStream | undefined, limit: number): void {
    if (this.updates) return;
    if (!this.extends) stream.count = 0;
    // A draw record may take several entries. The kernel writes those of four items at a time.
    const entries = this.words === stream.width ? items : (((items + 3) * this.words) / stream.width) | 0;
    if (items > 0 && stream.count + entries > stream.capacity)
      stream.reserve(stream.count + entries, source && !this.extends ? source.capacity : limit);
  }

  describe({ address, count, width, stride, base, lastStart }: CpuStream): void {
    const { words } = heap;
    words[this.stride] = stride;
    if (this.updates) {
      // A stream that has crept as far as it may is moved back by its update.
      words[call.start] = words[this.cursor] = address < lastStart ? address : base;
      words[call.lastStart] = address < lastStart ? lastStart : 0;
    } else words[this.cursor] = address + 4 * count * (this.isColumns ? 1 : width);
  }

  tally(stream: CpuStream, items: number, stamp: number): void {
    const { words } = heap;
    const held = this.updates ? 0 : stream.count;
    if (this.updates && stream.lastStart > stream.base) stream.address = words[call.start] >>> 0;
    const written = (words[this.cursor] - stream.address) >>> 2;
    stream.count = this.isColumns ? written : (written / stream.width) | 0;
    if (this.extends && this.isColumns) stream.offered += items;
    if (stream.count - held < items) stream.lastLoss = stamp;
  }
}

/** Compiles a module, and gives its one function. */
export function instantiate(code: Uint8Array<ArrayBuffer>): () => void {
  const module = new WebAssembly.Module(code);
  const run = new WebAssembly.Instance(module, { env: { memory: heap.memory } }).exports.run as () => void;
  // V8 leaves compiling to the first call.
  heap.words[call.items] = 0;
  run();
  return run;
}

/** A kernel as a WebAssembly function over the heap. A kernel has one target or two. */
export class CpuKernel {
  readonly first: Target;
  readonly second: Target | undefined;
  /** 0 for none. */
  readonly expands: number;
  readonly run: () => void;

  constructor(kernel: Kernel) {
    [this.first, this.second] = kernel.appends.map((append, index) => new Target(append, index));
    this.expands = kernel.expands ?? 0;
    this.run = instantiate(emitWasm(kernel));
  }
}
