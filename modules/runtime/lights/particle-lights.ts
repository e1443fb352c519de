import type { Kernel } from '../../../shaders/language/kernel';
import { memoized } from '../../base/memoized';
import { lightListingOf, lightRecord } from '../../compiler/light-record';
import { CpuStream } from '../../simulation/cpu/cpu-stream';
import { heap } from '../../simulation/cpu/heap';
import type { Stream } from '../../simulation/executor';
import type { GpuStream } from '../../simulation/gpu/gpu-stream';
import type { Reader } from '../../simulation/gpu/read-back';
import type { SystemSimulation } from '../../simulation/system-simulation';
import type { LightSelection } from './light-selection';

/** Reads that may be on their way back from the GPU at once. */
const mostReads = 3;
/** A read outlasts a few hidden frames, since two views that take turns to step and draw hide each other's instances. */
const framesBridged = 4;

let heapFloats = new Float32Array(0);
/** All the systems of a frame are read into one buffer. */
const asFloats = memoized((words: Int32Array) => new Float32Array(words.buffer));

/** The lights that one system's particles carry. */
export class ParticleLights {
  private most = 0;
  private kernel!: Kernel;
  private readonly records: Stream;
  private reads = 0;
  private lastRead: Float32Array | undefined = undefined;
  private readStart = 0;
  private readCount = 0;
  private frame = 0;
  /** Reads from before it last went dark, which must not light it again. */
  private staleReads = 0;

  constructor(private readonly system: SystemSimulation) {
    this.records = system.executor.createStream('records', lightRecord.words);
  }

  /** False while the GPU's first lights are on their way. */
  get ready(): boolean {
    return this.lastRead !== undefined || this.reads === 0;
  }

  followEdits(): void {
    const { program, system } = this.system;
    this.kernel = lightListingOf(program).kernel;
    this.most = system.lights.maxLights;
  }

  offerTo(lights: LightSelection, eye: Float32Array): void {
    const { records, lastRead } = this;
    if (records instanceof CpuStream) {
      if (heapFloats.length !== heap.words.length) heapFloats = new Float32Array(heap.words.buffer);
      lights.offer(heapFloats, records.address >>> 2, Math.min(records.bound, this.most), eye);
    } else if (lastRead) lights.offer(lastRead, this.readStart, this.readCount, eye);
  }

  update(frame: number): void {
    const { system, records } = this;
    const isLit = system.particles.bound > 0 && this.most > 0;
    if (!isLit || frame - this.frame > framesBridged) {
      this.staleReads = this.reads;
      this.lastRead = undefined;
    }
    this.frame = frame;
    if (records.bound > 0) records.clear();
    if (!isLit || this.reads === mostReads) return;
    system.prepareToDraw();
    system.run(this.kernel, system.particles, records);
    if (records instanceof CpuStream) return;
    this.reads++;
    (records as GpuStream).readTo(this.takeRead, this.most);
  }

  dispose(): void {
    this.records.dispose();
  }

  private readonly takeRead: Reader = (words, start, end) => {
    this.reads--;
    if (this.staleReads > 0) return void this.staleReads--;
    this.lastRead = asFloats(words);
    this.readStart = start;
    this.readCount = (end - start) / lightRecord.words;
  };
}
