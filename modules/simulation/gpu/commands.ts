/** One command buffer at a time. */
import { memoized } from '../../base/memoized';

// The values are fixed by the WebGPU standard; its constants are globals only in a browser.
export const usage = {
  mapRead: 0x1,
  copySource: 0x4,
  copyTarget: 0x8,
  index: 0x10,
  vertex: 0x20,
  storage: 0x80,
  indirect: 0x100,
  queryResolve: 0x200,
};

/** Buffers for downloads up to this size are used again, since such downloads come every frame. */
const largestPooled = 512 * 1024;

/** For each buffer that is the last of a bind group. */
const mostGroupsKept = 64;

interface KeptGroup {
  readonly layout: GPUBindGroupLayout;
  readonly resources: readonly GPUBufferBinding[];
  readonly group: GPUBindGroup;
}

function bindsSame(a: readonly GPUBufferBinding[], b: readonly GPUBufferBinding[]): boolean {
  for (let i = 0; i < a.length; i++) if (a[i].buffer !== b[i].buffer || a[i].offset !== b[i].offset) return false;
  return true;
}

export class Commands {
  private encoder?: GPUCommandEncoder;
  private pass?: GPUComputePassEncoder;
  private readonly afterSubmit: (() => void)[] = [];
  private readonly groupsEndingIn = memoized<GPUBuffer, KeptGroup[]>(() => []);
  private readonly spareDownloads = new Map<number, GPUBuffer[]>();

  constructor(readonly device: GPUDevice) {}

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

  /** One frame binds much the same as the last, and making a group costs more than the rest of a job. */
  bindGroup(layout: GPUBindGroupLayout, resources: readonly GPUBufferBinding[]): GPUBindGroup {
    const kept = this.groupsEndingIn(resources[resources.length - 1].buffer);
    for (let i = kept.length - 1; i >= 0; i--)
      if (kept[i].layout === layout && bindsSame(kept[i].resources, resources)) return kept[i].group;
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    const group = this.device.createBindGroup({ layout, entries });
    if (kept.push({ layout, resources, group }) > mostGroupsKept) kept.shift();
    return group;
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

  submit(): void {
    if (!this.encoder) return;
    this.device.queue.submit([this.copies().finish()]);
    this.encoder = undefined;
    for (const action of this.afterSubmit.splice(0)) action();
  }
}

/** In bytes. */
export function largestBinding({ limits }: GPUDevice): number {
  return Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize);
}
