import { call, packingTable } from '../../../shaders/language/wasm/calling';
import { EffectError } from '../../base/effect-error';
import { pinned } from '../../base/pinned';

const pageBytes = 65536;
/** Growing can set off a full collection, so it is done seldom. Pages cost nothing until they are written. */
const sparePages = 256;
/** Enough for a battle. Once any memory has grown, V8 checks every typed array of the page on each use. */
const firstPages = 1024;
const lineBytes = 64;

interface Gap {
  address: number;
  bytes: number;
}

const aligned = (bytes: number): number => Math.ceil(bytes / lineBytes) * lineBytes;

/** One WebAssembly memory for all systems: each memory reserves gigabytes of address space, so few can exist. */
export class Heap {
  /** Is called when the memory has grown, which empties every view of it. */
  onGrown?: () => void;
  /** With no WebAssembly the library can still be imported, so that `loadEffect` can say what is wrong. */
  readonly memory = globalThis.WebAssembly
    ? new WebAssembly.Memory({ initial: firstPages })
    : ({ buffer: new ArrayBuffer(2 * pageBytes) } as WebAssembly.Memory);
  /** Replaced whenever the memory grows. */
  words = new Int32Array(this.memory.buffer);
  /** In address order. The last one runs to the end of what WebAssembly can address. */
  private readonly gaps: Gap[] = [{ address: call.words * 4, bytes: Infinity }];

  constructor() {
    new Uint8Array(this.memory.buffer).set(packingTable());
  }

  get bytesInUse(): number {
    return this.gaps.slice(0, -1).reduce((bytes, gap) => bytes - gap.bytes, this.gaps.at(-1)!.address);
  }

  allocate(wanted: number): number {
    const bytes = aligned(wanted);
    const gap = this.gaps.find((candidate) => candidate.bytes >= bytes)!;
    const { address } = gap;
    this.growTo(address + bytes);
    gap.address += bytes;
    gap.bytes -= bytes;
    if (gap.bytes === 0) this.gaps.splice(this.gaps.indexOf(gap), 1);
    return address;
  }

  free(address: number, bytes: number): void {
    if (bytes === 0) return;
    const index = this.gaps.findIndex((gap) => gap.address > address);
    this.gaps.splice(index, 0, { address, bytes: aligned(bytes) });
    this.joinWithNext(index);
    if (index > 0) this.joinWithNext(index - 1);
  }

  private joinWithNext(index: number): void {
    const [gap, next] = this.gaps.slice(index, index + 2);
    if (gap.address + gap.bytes !== next.address) return;
    gap.bytes += next.bytes;
    this.gaps.splice(index + 1, 1);
  }

  private growTo(end: number): void {
    const missing = end - this.memory.buffer.byteLength;
    if (missing <= 0) return;
    try {
      this.memory.grow(Math.ceil(missing / pageBytes) + sparePages);
    } catch (cause) {
      throw new EffectError('The CPU back end is out of memory for particles. Lower main.maxParticles.', { cause });
    }
    this.words = new Int32Array(this.memory.buffer);
    this.onGrown?.();
  }
}

export const heap = pinned(new Heap());
