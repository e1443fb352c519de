import source from '../../../shaders/compute/sort.wgsl?raw';
import { groupSize, header } from '../../../shaders/language/wgsl/calling';
import { noLimit } from '../executor';
import type { Sorter } from '../sorting/sorter';
import { type Commands, usage } from './commands';
import type { GpuStream } from './gpu-stream';

const computeStage = 0x4;
const digitBits = 8;
const digits = 1 << digitBits;
/** A workgroup sorts a tile of this many keys for each of its lanes. */
const rounds = 8;
const entryBytes = 8;
const [read, write] = ['read-only-storage', 'storage'] as const;
/** In the order of `sort.wgsl`. */
const bindingTypes = [read, read, read, write, write, read, write];
const stageNames = ['count', 'sum', 'scatter', 'gather'] as const;
const noWords = new Int32Array(0);

type StageName = (typeof stageNames)[number];

interface Workspace {
  readonly capacity: number;
  readonly entries: readonly [GPUBuffer, GPUBuffer];
  readonly tallies: GPUBuffer;
}

const tilesOf = (keys: number): number => Math.ceil(keys / (groupSize * rounds));

/** Queues the passes of `sort.wgsl`. They take the count from the keys, so nothing is read back. */
export class GpuSorter implements Sorter {
  private readonly layout: GPUBindGroupLayout;
  private readonly pipelines: Record<StageName, GPUComputePipeline>;
  private workspace?: Workspace;

  constructor(private readonly commands: Commands) {
    const { device } = commands;
    const constants = {
      GROUP_SIZE: groupSize,
      ROUNDS: rounds,
      HEADER_WORDS: header.words,
      COUNT_WORD: header.count,
      BASE_WORD: header.base,
    };
    const preamble = Object.entries(constants).map(([name, value]) => `const ${name} = ${value}u;`);
    const module = device.createShaderModule({ code: [...preamble, source].join('\n') });
    this.layout = device.createBindGroupLayout({
      entries: bindingTypes.map((type, binding) => ({ binding, visibility: computeStage, buffer: { type } })),
    });
    const layout = device.createPipelineLayout({ bindGroupLayouts: [this.layout] });
    this.pipelines = Object.fromEntries(
      stageNames.map((entryPoint) => [
        entryPoint,
        device.createComputePipeline({ label: `kunai sort ${entryPoint}`, layout, compute: { module, entryPoint } }),
      ]),
    ) as typeof this.pipelines;
  }

  sort(keys: GpuStream, records: GpuStream, sorted: GpuStream): void {
    const { bound } = keys;
    if (bound === 0) return;
    sorted.admit(bound, noLimit, 0);
    const { entries, tallies } = this.workspaceFor(keys.capacity);
    for (let pass = 0; pass * digitBits < 32; pass++) {
      const [from, to] = pass % 2 === 0 ? entries : entries.toReversed();
      this.bind(pass * digitBits, records.width, [keys.buffer, from, to, tallies, records.buffer, sorted.buffer]);
      this.dispatch('count', tilesOf(bound));
      this.dispatch('sum', digits);
      this.dispatch('scatter', tilesOf(bound));
    }
    this.bind(0, records.width, [keys.buffer, ...entries, tallies, records.buffer, sorted.buffer]);
    this.dispatch('gather', Math.ceil(bound / groupSize));
  }

  private bind(shift: number, recordWords: number, buffers: readonly GPUBuffer[]): void {
    const { commands, layout } = this;
    const pass = commands.upload(Int32Array.of(shift, recordWords / 4), noWords);
    const entries = [pass, ...buffers.map((buffer) => ({ buffer }))].map((resource, binding) => ({
      binding,
      resource,
    }));
    commands.compute().setBindGroup(0, commands.bindGroup(layout, entries));
  }

  private dispatch(stage: StageName, workgroups: number): void {
    const encoder = this.commands.compute();
    encoder.setPipeline(this.pipelines[stage]);
    encoder.dispatchWorkgroups(workgroups);
  }

  private workspaceFor(capacity: number): Workspace {
    const { commands, workspace } = this;
    if (workspace && workspace.capacity >= capacity) return workspace;
    if (workspace) for (const buffer of [...workspace.entries, workspace.tallies]) commands.retire(buffer);
    const create = (size: number): GPUBuffer =>
      commands.device.createBuffer({ label: 'kunai sort', size, usage: usage.storage });
    return (this.workspace = {
      capacity,
      entries: [create(capacity * entryBytes), create(capacity * entryBytes)],
      tallies: create(digits * (1 + tilesOf(capacity)) * 4),
    });
  }
}
