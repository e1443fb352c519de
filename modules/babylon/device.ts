import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';

/** Kernels run on the engine's own device, so that it can draw from their buffers. */
export function deviceOf(engine: AbstractEngine): GPUDevice | undefined {
  return engine.isWebGPU ? (engine as WebGPUEngine)._device : undefined;
}
