import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { deviceOf } from '../../../modules/babylon/internals';
import { loadShaders } from '../../../modules/babylon/shader-sources';
import { gpuBackEnd } from '../../../modules/simulation/gpu-back-end';

export type GraphicsApi = 'webgpu' | 'webgl2';

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;

async function createWebGpu(canvas: HTMLCanvasElement): Promise<AbstractEngine> {
  const engine = new WebGPUEngine(canvas, {
    antialias: false,
    doNotHandleContextLost: true,
    powerPreference: 'high-performance',
    setMaximumLimits: true,
    deviceDescriptor: { requiredFeatures: ['timestamp-query'] },
  });
  await Promise.all([engine.initAsync(), gpuBackEnd.load()]);
  return engine;
}

function createWebGl(canvas: HTMLCanvasElement): AbstractEngine {
  const options = { alpha: false, powerPreference: 'high-performance' } as const;
  const context = canvas.getContext('webgl2', { ...options, antialias: false });
  if (!context) throw new Error('Nothing can be drawn: this machine offers no WebGL2.');
  return new Engine(context, false, { ...options, doNotHandleContextLost: true });
}

/** WebGPU where there is an adapter, else WebGL2. An API that is asked for by name is never swapped for the other. */
export async function createEngine(canvas: HTMLCanvasElement, api?: GraphicsApi): Promise<AbstractEngine> {
  const usesWebGpu = api !== 'webgl2' && (await WebGPUEngine.IsSupportedAsync);
  if (api === 'webgpu' && !usesWebGpu) throw new Error('WebGPU is not available on this machine.');
  const engine = usesWebGpu ? await createWebGpu(canvas) : createWebGl(canvas);
  await loadShaders(engine);
  return engine;
}

/** Settles if the graphics device is lost. Its buffers go with it, so the remedy is a new engine. */
export function whenLost(engine: AbstractEngine): Promise<unknown> {
  const canvas = engine.getRenderingCanvas()!;
  return deviceOf(engine)?.lost ?? new Promise((resolve) => canvas.addEventListener('webglcontextlost', resolve));
}
