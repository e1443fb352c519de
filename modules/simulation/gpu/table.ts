import { call } from '../../../shaders/language/wgsl/calling';
import { slot } from '../../stack/slots';
import type { Job } from './job';
import { parameters } from '../parameters';
import { alignmentWords, blockWords } from './arena';
import { usage } from './commands';

/** A storage buffer that is replaced when it is too small. It holds nothing from one submission to the next. */
export class WorkBuffer {
  private buffer?: GPUBuffer;

  constructor(
    private readonly device: GPUDevice,
    private readonly label: string,
  ) {}

  /** Within one submission, every call must ask for the same. */
  holding(words: number): GPUBuffer {
    if (this.buffer && this.buffer.size >= 4 * words) return this.buffer;
    this.buffer?.destroy();
    const uses = usage.storage | usage.copySource | usage.copyTarget;
    return (this.buffer = this.device.createBuffer({ label: this.label, size: 4 * blockWords(words), usage: uses }));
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
    if (this.length > this.words.length) {
      const old = this.words;
      (this.words = new Int32Array(blockWords(this.length))).set(old);
    }
    return start;
  }

  /** Lets a binding start at the next words. */
  align(): void {
    this.append(-this.length & (alignmentWords - 1));
  }

  /**
   * Adds a job's record, as yet with no streams. Of the parameters in fixed slots it takes only those that are `read`,
   * which are few. Jobs with the same settings share one copy.
   */
  appendSmallJob(job: Job, items: number, read: Int32Array): number {
    const { ints, length } = parameters;
    const { settings } = job;
    if (settings.home !== this.home) {
      settings.home = this.home;
      settings.offset = this.append(settings.ints.length);
      this.words.set(settings.ints, settings.offset);
    }
    const at = this.appendRecord(job, items, read.length + length - slot.words);
    const { words } = this;
    const start = at + call.words;
    const origin = (words[at + call.origin] = start + read.length - slot.words);
    for (let i = 0; i < read.length; i++)
      words[start + i] = read[i] === slot.settings ? settings.offset - origin : ints[read[i]];
    for (let i = slot.words; i < length; i++) words[origin + i] = ints[i];
    return at;
  }

  /** Likewise, where a binding can start, with all of the parameters and settings after it. */
  appendLargeJob(job: Job, items: number): number {
    const { ints, length } = parameters;
    this.align();
    const at = this.appendRecord(job, items, length + job.settings.ints.length);
    this.words.set(ints.subarray(0, length), at + call.words);
    this.words.set(job.settings.ints, at + call.words + length);
    this.words[at + call.words + slot.settings] = length;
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

  private appendRecord({ limit, stamp }: Job, items: number, wordsAfter: number): number {
    const at = this.append(call.words + wordsAfter);
    const { words } = this;
    for (let i = at, end = at + call.words; i < end; i++) words[i] = 0;
    words[at + call.count] = items;
    words[at + call.limit] = limit;
    words[at + call.stamp] = stamp;
    return at;
  }
}
