import accumulateSource from '../../../shaders/compute/accumulate.wgsl?raw';
import type { Kernel } from '../../../shaders/language/kernel';
import { binding, header } from '../../../shaders/language/wgsl/calling';
import { emitWgsl, type Inputs, type PassName, passesOf } from '../../../shaders/language/wgsl/emit-wgsl';
import { RecentCache } from '../../base/recent-cache';

const computeStage = 0x4;

export interface CompiledKernel {
  readonly layout: GPUBindGroupLayout;
  readonly passes: readonly { readonly name: PassName; readonly pipeline: GPUComputePipeline }[];
}

/** Compiles for one device. Kernels often come out as the same code, such as when only the renderer differs. */
export class Pipelines {
  private readonly kernels = new WeakMap<Kernel, CompiledKernel>();
  private readonly byCode = new RecentCache<GPUComputePipeline>(512);

  constructor(private readonly device: GPUDevice) {}

  forKernel(kernel: Kernel, inputs: Inputs): CompiledKernel {
    if (!this.kernels.has(kernel)) this.kernels.set(kernel, this.compile(kernel, inputs));
    return this.kernels.get(kernel)!;
  }

  accumulator(width: number): GPUComputePipeline {
    return this.byCode.get(`accumulate ${width}`, () => {
      const constants = {
        WIDTH: width,
        HEADER_WORDS: header.words,
        COUNT_WORD: header.count,
        TOTAL_WORD: header.total,
      };
      const module = this.device.createShaderModule({ code: accumulateSource });
      return this.device.createComputePipeline({
        label: 'kunai accumulate',
        layout: 'auto',
        compute: { module, constants },
      });
    });
  }

  private compile(kernel: Kernel, inputs: Inputs): CompiledKernel {
    const { device } = this;
    const entry = (index: number, type: GPUBufferBindingType): GPUBindGroupLayoutEntry => ({
      binding: index,
      visibility: computeStage,
      buffer: { type },
    });
    const layout = device.createBindGroupLayout({
      entries: [
        entry(binding.call, 'read-only-storage'),
        entry(binding.slots, 'storage'),
        ...(inputs.hasSource ? [entry(binding.source, 'read-only-storage')] : []),
        ...Array.from({ length: inputs.lookups }, (_, i) => entry(binding.lookup(i + 1), 'read-only-storage')),
        ...kernel.appends.map((_, t) => entry(binding.target(t), 'storage')),
      ],
    });
    const passes = passesOf(kernel).map((name) => {
      const code = emitWgsl(kernel, name, inputs);
      const pipeline = this.byCode.get(code, () =>
        device.createComputePipeline({
          label: `kunai ${kernel.name} ${name}`,
          layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
          compute: { module: device.createShaderModule({ code }), entryPoint: name },
        }),
      );
      return { name, pipeline };
    });
    return { layout, passes };
  }
}
