import { memoized } from '../../base/memoized';
import { CpuExecutor } from '../../simulation/cpu/cpu-executor';
import { CpuStream } from '../../simulation/cpu/cpu-stream';
import type { Stream } from '../../simulation/executor';
import { lightRecord } from '../../compiler/light-record';
import type { LightSelection } from './light-selection';

/** Reads that may be on their way back from the GPU at once. */
const mostReads = 3;
/** A read outlasts one hidden frame, since two views that take turns hide each other's instance. */
const framesBridged = 2;

const asFloats = memoized((words: Int32Array) => new Float32Array(words.buffer, words.byteOffset, words.length));

/** The lights that one system's particles carry. */
export class ParticleLights {
  private most = 0;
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

  offerTo(lights: LightSelection, eye: Float32Array): void {
    const { source, lastRead, most } = this;
    if (source instanceof CpuStream)
      lights.offer(asFloats(CpuExecutor.shared().heap.words), source.address / 4, Math.min(source.bound, most), eye);
    else if (lastRead) lights.offer(lastRead, 0, lastRead.length / lightRecord.words, eye);
  }

  update(records: Stream, maxLights: number, frame: number): void {
    this.most = maxLights;
    this.source = records.bound > 0 && maxLights > 0 ? records : undefined;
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
        (words) => darkenings === this.darkenings && (this.lastRead = asFloats(words)),
        // Only a lost device fails here, and its owner hears of that.
        () => {},
      )
      .finally(() => this.reads--);
  }
}
