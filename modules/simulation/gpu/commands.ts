/** One batch of GPU commands at a time, with the parameters of all its jobs in one upload. */
import { memoized } from '../../base/memoized';
import { RecentCache } from '../../base/recent-cache';

// The values are fixed by the WebGPU standard; its constants are globals only in a browser.
export const usage = {
  mapRead: 0x1,
  copySource: 0x4,
  copyTarget: 0x8,
  vertex: 0x20,
  storage: 0x80,
  indirect: 0x100,
  queryResolve: 0x200,
};

const alignmentWords = 64;
/** Buffers for downloads up to this size are used again, since such downloads come every frame. */
const largestPooled = 512 * 1024;

export interface BufferEntry {
  readonly binding: number;
  readonly resource: GPUBufferBinding;
}

let serials = 0;
const serialOf = memoized<object, number>(() => serials++);

export class Commands {
  private encoder?: GPUCommandEncoder;
  private pass?: GPUComputePassEncoder;
  private staged = new Int32Array(64 * 1024);
  private stagedWords = 0;
  private isDue = false;
  private uploads: GPUBuffer;
  private readonly afterSubmit: (() => void)[] = [];
  private readonly bindGroups = new RecentCache<GPUBindGroup>(1024);
  private readonly spareDownloads = new Map<number, GPUBuffer[]>();

  constructor(readonly device: GPUDevice) {
    this.uploads = this.createUploads();
  }

  /** For copies, which cannot be part of a pass. */
  copies(): GPUCommandEncoder {
    this.pass?.end();
    this.pass = undefined;
    return (this.encoder ??= this.device.createCommandEncoder());
  }

  compute(): GPUComputePassEncoder {
    return (this.pass ??= this.copies().beginComputePass());
  }

  /** Starts a pass that writes its first and last moment to a query set. */
  computeTimed(querySet: GPUQuerySet): void {
    const timestampWrites = { querySet, beginningOfPassWriteIndex: 0, endOfPassWriteIndex: 1 };
    this.pass = this.copies().beginComputePass({ timestampWrites });
  }

  /** Stages `head` and then `rest`, for commands recorded before the next call. */
  upload(head: Int32Array, rest: Int32Array): GPUBufferBinding {
    const words = head.length + rest.length;
    if (this.stagedWords + words > this.staged.length) this.submit();
    if (words > this.staged.length) {
      this.uploads.destroy();
      this.staged = new Int32Array(2 * words);
      this.uploads = this.createUploads();
    }
    const start = this.stagedWords;
    this.staged.set(head, start);
    this.staged.set(rest, start + head.length);
    this.stagedWords = Math.min(start + Math.ceil(words / alignmentWords) * alignmentWords, this.staged.length);
    return { buffer: this.uploads, offset: start * 4, size: (this.stagedWords - start) * 4 };
  }

  /** One frame binds much the same as the last, and making a group costs more than the rest of a job. */
  bindGroup(layout: GPUBindGroupLayout, entries: BufferEntry[]): GPUBindGroup {
    const parts = entries.map(({ resource: { buffer, offset, size } }) => [serialOf(buffer), offset, size]);
    return this.bindGroups.get(`${serialOf(layout)} ${parts}`, () => this.device.createBindGroup({ layout, entries }));
  }

  /** Settles some time after the next `submit`. */
  async download(buffer: GPUBuffer, bytes: number): Promise<ArrayBuffer> {
    const size = bytes > largestPooled ? bytes : 2 ** Math.ceil(Math.log2(bytes));
    const staging =
      this.spareDownloads.get(size)?.pop() ??
      this.device.createBuffer({ size, usage: usage.mapRead | usage.copyTarget });
    this.copies().copyBufferToBuffer(buffer, 0, staging, 0, bytes);
    await new Promise((mapped) => this.afterSubmit.push(() => mapped(staging.mapAsync(usage.mapRead))));
    const contents = staging.getMappedRange().slice(0, bytes);
    staging.unmap();
    if (size > largestPooled) staging.destroy();
    else this.spareDownloads.set(size, [...(this.spareDownloads.get(size) ?? []), staging]);
    return contents;
  }

  /** Destroys a buffer once the commands that use it are on their way. */
  retire(buffer: GPUBuffer): void {
    if (this.encoder) this.afterSubmit.push(() => buffer.destroy());
    else buffer.destroy();
  }

  submit(): void {
    if (!this.encoder) return;
    if (this.stagedWords > 0) this.device.queue.writeBuffer(this.uploads, 0, this.staged, 0, this.stagedWords);
    this.device.queue.submit([this.copies().finish()]);
    this.encoder = undefined;
    this.stagedWords = 0;
    for (const action of this.afterSubmit.splice(0)) action();
  }

  submitSoon(): void {
    if (this.isDue) return;
    this.isDue = true;
    queueMicrotask(this.submitDue);
  }

  private readonly submitDue = (): void => {
    this.isDue = false;
    this.submit();
  };

  private createUploads(): GPUBuffer {
    return this.device.createBuffer({ size: this.staged.byteLength, usage: usage.storage | usage.copyTarget });
  }
}
