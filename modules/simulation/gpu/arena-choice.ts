import { type Arena, mostArenas } from './arena';
import type { Batch } from './batch';
import type { GpuStream } from './gpu-stream';

/** Brings the streams of one job into one arena, with room for what the job adds. */
export class ArenaChoice {
  private readonly streams: (GpuStream | undefined)[] = [];
  /** For a target, its bound after the job. For a stream that is only read, -1. */
  private readonly bounds: number[] = [];
  private count = 0;
  private least = -1;
  private areSmall = true;

  constructor(private readonly batch: Batch) {}

  addRead(stream: GpuStream): void {
    this.add(stream, -1, stream.leastArena);
  }

  /** An empty list may be shared by many, and costs nothing to move. */
  addTarget(stream: GpuStream, bound: number, isList: boolean): void {
    this.add(stream, bound, isList && stream.bound === 0 ? -1 : stream.leastArena);
  }

  /**
   * Returns the arena's number, or -1 if none can hold them. Streams only ever move on to later arenas, so those that are
   * used together come to rest together.
   */
  gather(): number {
    const { batch } = this;
    let index = !this.areSmall ? mostArenas : this.least < 0 ? batch.roomyArena : this.least;
    while (index < mostArenas && !this.fitIn(batch.arenaAt(index))) index++;
    while (this.count > 0) this.streams[--this.count] = undefined;
    this.least = -1;
    this.areSmall = true;
    return index < mostArenas ? index : -1;
  }

  private add(stream: GpuStream, bound: number, leastArena: number): void {
    this.areSmall &&= stream.isSmallWith(Math.max(bound, stream.bound));
    this.least = Math.max(this.least, leastArena);
    this.streams[this.count] = stream;
    this.bounds[this.count++] = bound;
  }

  private fitIn(arena: Arena): boolean {
    for (let i = 0; i < this.count; i++) {
      const stream = this.streams[i]!;
      if (!(this.bounds[i] < 0 ? stream.makeReadableIn(arena) : stream.fitIn(arena, this.bounds[i]))) return false;
    }
    return true;
  }
}
