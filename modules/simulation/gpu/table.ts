import { call } from '../../../shaders/language/wgsl/calling';
import { slot } from '../../stack/slots';
import type { Job } from '../executor';
import { parameters } from '../parameters';
import { alignmentWords, blockWords } from './arena';
import { usage } from './commands';

let fixedPart: { readonly whole: Int32Array; readonly view: Int32Array } | undefined;

function fixedPartOf(whole: Int32Array): Int32Array {
  if (fixedPart?.whole !== whole) fixedPart = { whole, view: whole.subarray(0, slot.words) };
  return fixedPart.view;
}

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
  /** Stands for the settings that the next job can reach. */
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

  /** Lets a binding start at the next words, which so cannot refer to any before them. */
  align(): void {
    this.append(-this.length & (alignmentWords - 1));
    this.home = {};
  }

  /** Adds a job's record, as yet with no streams, then the parameters, and then its settings unless they are there. */
  appendJob({ settings, limit, stamp }: Job, items: number): number {
    const { ints, length } = parameters;
    const at = this.append(call.words + length);
    if (settings.home !== this.home) {
      settings.home = this.home;
      settings.offset = this.append(settings.ints.length);
      this.words.set(settings.ints, settings.offset);
    }
    const { words } = this;
    const start = at + call.words;
    for (let i = at; i < start; i++) words[i] = 0;
    words[at + call.count] = items;
    words[at + call.limit] = limit;
    words[at + call.stamp] = stamp;
    words.set(fixedPartOf(ints), start);
    for (let i = slot.words; i < length; i++) words[start + i] = ints[i];
    words[start + slot.settings] = settings.offset - start;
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
}
