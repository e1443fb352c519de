import type { Kernel } from '../../kernel/kernel';
import { binding } from '../../kernel/wgsl/calling';
import { emitWgsl, type PassName, passesOf } from '../../kernel/wgsl/emit-wgsl';

const computeStage = 0x4;

export interface CompiledKernel {
  readonly layout: GPUBindGroupLayout;
  readonly passes: readonly { readonly name: PassName; readonly pipeline: GPUComputePipeline }[];
}

export function compileKernel(device: GPUDevice, kernel: Kernel, hasSource: boolean): CompiledKernel {
  const entry = (index: number, type: GPUBufferBindingType): GPUBindGroupLayoutEntry => ({
    binding: index,
    visibility: computeStage,
    buffer: { type },
  });
  const layout = device.createBindGroupLayout({
    entries: [
      entry(binding.call, 'read-only-storage'),
      entry(binding.slots, 'storage'),
      ...(hasSource ? [entry(binding.source, 'read-only-storage')] : []),
      ...kernel.appends.map((_, t) => entry(binding.target(t), 'storage')),
    ],
  });
  const passes = passesOf(kernel).map((name) => ({
    name,
    pipeline: device.createComputePipeline({
      label: `kunai ${kernel.name} ${name}`,
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module: device.createShaderModule({ code: emitWgsl(kernel, name, hasSource) }), entryPoint: name },
    }),
  }));
  return { layout, passes };
}
