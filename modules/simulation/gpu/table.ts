import { call, smallCall } from '../../../shaders/language/wgsl/calling';
import type { Settings } from '../../compiler/compiled-system';
import { slot } from '../../stack/slots';
import type { Job } from './job';
import { parameters } from '../parameters';
import { alignmentWords, blockWords } from './arena';
import { usage } from './commands';

/** A storage buffer that is replaced when it is too small. It holds nothing from one submission to the next. */
export class WorkBuffer {
  private buffer?: GPUBuffer;
  /** Asking a buffer for its size is a call into the driver. */
  private words = 0;

  constructor(
    private readonly device: GPUDevice,
    private readonly label: string,
  ) {}

  /** Within one submission, every call must ask for the same. */
  holding(words: number): GPUBuffer {
    if (this.buffer && this.words >= words) return this.buffer;
    this.buffer?.destroy();
    const uses = usage.storage | usage.copySource | usage.copyTarget;
    this.words = blockWords(words);
    return (this.buffer = this.device.createBuffer({ label: this.label, size: 4 * this.words, usage: uses }));
  }
}

/** Words that the host writes for a batch, and sends in one upload. */
export class Table {
  /** It is replaced as it grows, so read it again after `append`. */
  words = new Int32Array(1024);
  length = 0;
  /** Stands for the settings that are in it. */
  private home = {};
  private readonly uploaded: WorkBuffer;

  constructor(private readonly device: GPUDevice) {
    this.uploaded = new WorkBuffer(device, 'kunai table');
  }

  /** Ask only once the table is complete. */
  get buffer(): GPUBuffer {
    return this.uploaded.holding(this.length);
  }

  /** Returns the offset of the new words, which hold anything. */
  append(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.words.length) this.grow();
    return start;
  }

  /** Lets a binding start at the next words. */
  align(): void {
    this.append(-this.length & (alignmentWords - 1));
  }

  /**
   * Adds a record of so many words, for the caller to fill in but for its origin. Of the parameters in fixed slots it
   * takes only those that are `read`, which are few. Jobs with the same settings share one copy.
   */
  appendSmallJob(settings: Settings, recordWords: number, read: Int32Array): number {
    const { ints, length } = parameters;
    if (settings.home !== this.home) this.appendSettings(settings);
    const count = read.length;
    const at = this.append(recordWords + count + length - slot.words);
    const { words } = this;
    const start = at + recordWords;
    const origin = (words[at + smallCall.origin] = start + count - slot.words);
    ints[slot.settings] = settings.offset - origin;
    for (let i = 0; i < count; i++) words[start + i] = ints[read[i]];
    for (let i = slot.words; i < length; i++) words[origin + i] = ints[i];
    return at;
  }

  /** Adds a record, as yet with no streams, where a binding can start. All of the parameters and settings follow it. */
  appendLargeJob({ settings, limit, stamp }: Job, items: number): number {
    const { ints, length } = parameters;
    this.align();
    const at = this.append(call.words + length + settings.ints.length);
    const { words } = this;
    words.fill(0, at, at + call.words);
    words[at + call.count] = items;
    words[at + call.limit] = limit;
    words[at + call.stamp] = stamp;
    words.set(ints.subarray(0, length), at + call.words);
    words.set(settings.ints, at + call.words + length);
    words[at + call.words + slot.settings] = length;
    return at;
  }

  /** Keeps only the first so many words. */
  restart(length: number): void {
    this.length = length;
    this.home = {};
  }

  upload(): void {
    if (this.length > 0) this.device.queue.writeBuffer(this.buffer, 0, this.words, 0, this.length);
  }

  private appendSettings(settings: Settings): void {
    settings.home = this.home;
    settings.offset = this.append(settings.ints.length);
    this.words.set(settings.ints, settings.offset);
  }

  private grow(): void {
    const old = this.words;
    (this.words = new Int32Array(blockWords(this.length))).set(old);
  }
}
