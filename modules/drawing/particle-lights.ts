import { CpuStream } from '../simulation/cpu/cpu-stream';
import type { Stream } from '../simulation/executor';
import { lightRecord } from '../simulation/program/light-record';

/** Reads that may be on their way back from the GPU at once. */
const mostReads = 3;
/** A read outlasts one hidden frame, since two views that take turns hide each other's instance. */
const framesBridged = 2;
const noRecords = new Float32Array(0);

const asFloats = (words: Int32Array, count: number): Float32Array =>
  new Float32Array(words.buffer, words.byteOffset, Math.min(words.length, count * lightRecord.words));

/** The lights that one system's particles carry. */
export class ParticleLights {
  /** How many it may have. */
  most = 0;
  private source?: Stream;
  private reads = 0;
  private lastRead?: Float32Array;
  private frame = 0;
  /** Counts the times it went dark, so that a read from before does not light it again. */
  private darkenings = 0;

  /** False while the GPU's first lights are on their way. */
  get ready(): boolean {
    return this.lastRead !== undefined || this.reads === 0;
  }

  /** A `lightRecord` for each. Valid until the next job. */
  get records(): Float32Array {
    return this.source instanceof CpuStream ? asFloats(this.source.view(), this.most) : (this.lastRead ?? noRecords);
  }

  get shines(): boolean {
    return this.source !== undefined;
  }

  update(records: Stream | undefined, maxLights: number, frame: number): void {
    this.most = records ? maxLights : 0;
    this.source = records && records.bound > 0 && maxLights > 0 ? records : undefined;
    if (!this.source || frame - this.frame > framesBridged) {
      this.darkenings++;
      this.lastRead = undefined;
    }
    this.frame = frame;
    if (this.source && !(this.source instanceof CpuStream) && this.reads < mostReads) this.readBack(this.source);
  }

  private readBack(records: Stream): void {
    const { darkenings, most } = this;
    this.reads++;
    records
      .read(most)
      .then(
        (words) => darkenings === this.darkenings && (this.lastRead = asFloats(words, most)),
        // Only a lost device fails here, and its owner hears of that.
        () => {},
      )
      .finally(() => this.reads--);
  }
}
