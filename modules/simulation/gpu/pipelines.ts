import batchSource from '../../../shaders/compute/batch.wgsl?raw';
import choresSource from '../../../shaders/compute/chores.wgsl?raw';
import type { Append, Kernel } from '../../../shaders/language/kernel';
import { isListing, keepsAll } from '../../../shaders/language/wgsl/kernel-kinds';
import { role } from '../../../shaders/language/wgsl/calling';
import { sharedConstants } from '../../../shaders/language/wgsl/constants';
import { emitBatched } from '../../../shaders/language/wgsl/emit-batched';
import { emitWgsl, type PassName, passesOf } from '../../../shaders/language/wgsl/emit-wgsl';
import { memoized } from '../../base/memoized';
import { RecentCache } from '../../base/recent-cache';
import { Track } from './dispatches';
import { KernelMerger, type Member, type MergedKernels } from './kernel-merger';
import { Pipeline } from './pipeline';

const computeStage = 0x4;
export const [read, write] = ['read-only-storage', 'storage'] as const;

const noParameters = new Int32Array(0);

const recordWordsOf = (append?: Append): number => (append?.layout === 'records' ? append.values.length : 0);

/**
 * The pipelines of one kernel. Its code is emitted when they are first asked for. All that a job needs to know of the
 * kernel is copied here, since each further object would be a miss of the cache.
 */
export class KernelPipelines {
  readonly keepsAll: boolean;
  readonly isListing: boolean;
  readonly updates: boolean;
  readonly replacesFirst: boolean;
  readonly replacesSecond: boolean;
  /** Of the record that it adds to each target, or 0 for columns. */
  readonly firstWords: number;
  readonly secondWords: number;
  /** These are set by `emitBatched`. See `Member` and `BatchedKernel`. */
  track: Track | undefined = undefined;
  index = 0;
  lookupBits = 0;
  recordWords = 0;
  parameters: Int32Array = noParameters;
  private merged: MergedKernels | undefined = undefined;
  readonly passNames: readonly PassName[];
  private readonly passes: Partial<Record<PassName, Pipeline>> = {};

  constructor(
    private readonly all: Pipelines,
    private readonly kernel: Kernel,
  ) {
    const [first, second] = kernel.appends;
    this.keepsAll = keepsAll(kernel);
    this.isListing = isListing(kernel);
    this.updates = first.mode === 'update';
    this.replacesFirst = first.mode === 'replace';
    this.replacesSecond = second?.mode === 'replace';
    this.firstWords = recordWordsOf(first);
    this.secondWords = recordWordsOf(second);
    this.passNames = passesOf(kernel);
  }

  /** `isAhead`: no job needs it yet, so it can wait for others to share a pipeline with. */
  emitBatched(isAhead = false): Track {
    const { all, kernel } = this;
    const { code, lookupBits, recordWords, parameters } = emitBatched(kernel);
    this.lookupBits = lookupBits;
    this.recordWords = recordWords;
    this.parameters = parameters;
    ({ merged: this.merged, index: this.index } = all.memberFor(kernel.name, code, isAhead));
    return (this.track = this.merged.track);
  }

  compileBatched(): Promise<void> {
    if (!this.merged) this.emitBatched(true);
    return this.merged!.compile();
  }

  get arePassesCompiled(): boolean {
    return this.passNames.every((name) => this.passes[name]?.isCompiled);
  }

  get passLayout(): GPUBindGroupLayout {
    return this.all.passLayouts[this.kernel.appends.length - 1];
  }

  pass(name: PassName): Pipeline {
    const { all, kernel } = this;
    return (this.passes[name] ??= all.passFor(`${kernel.name} ${name}`, this.passLayout, emitWgsl(kernel, name)));
  }
}

/** Compiles for one device. */
export class Pipelines {
  readonly of = memoized((kernel: Kernel) => new KernelPipelines(this, kernel));
  /** In the order of `batch.wgsl` and `chores.wgsl`. */
  readonly batchLayout: GPUBindGroupLayout;
  /** For kernels with one target and with two. */
  readonly passLayouts: readonly GPUBindGroupLayout[];
  readonly chores: Track;
  /** Kernels often come out as the same code, such as when only the renderer differs. */
  private readonly membersByCode = new RecentCache<Member>(512);
  private readonly passesByCode = new RecentCache<Pipeline>(512);
  private readonly merger = new KernelMerger((name, code) => this.create(name, this.batchLayout, code));
  private readonly pipelineLayoutOf = memoized((layout: GPUBindGroupLayout) =>
    this.device.createPipelineLayout({ bindGroupLayouts: [layout] }),
  );

  constructor(private readonly device: GPUDevice) {
    const inputs = [read, write, ...Array<typeof read>(role.target(0)).fill(read)];
    this.batchLayout = this.layoutOf([read, write, write, write, write]);
    this.passLayouts = [this.layoutOf([...inputs, write]), this.layoutOf([...inputs, write, write])];
    const code = [sharedConstants, batchSource, choresSource].join('\n');
    this.chores = new Track(
      this.create('chores', this.batchLayout, () => code),
      true,
    );
  }

  layoutOf(types: readonly GPUBufferBindingType[]): GPUBindGroupLayout {
    return this.device.createBindGroupLayout({
      entries: types.map((type, binding) => ({ binding, visibility: computeStage, buffer: { type } })),
    });
  }

  memberFor(name: string, code: string, isAhead: boolean): Member {
    const { merger } = this;
    const add = (): Member => (isAhead ? merger.merge(name, code) : merger.alone(name, code));
    return this.membersByCode.get(code, add);
  }

  passFor(name: string, layout: GPUBindGroupLayout, code: string): Pipeline {
    return this.passesByCode.get(code, () => this.create(name, layout, () => code));
  }

  create(name: string, layout: GPUBindGroupLayout, code: () => string, entryPoint?: string): Pipeline {
    const { device } = this;
    return new Pipeline(device, () => ({
      label: `kunai ${name}`,
      layout: this.pipelineLayoutOf(layout),
      compute: { module: device.createShaderModule({ code: code() }), ...(entryPoint && { entryPoint }) },
    }));
  }
}
