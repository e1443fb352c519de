import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';

export type GraphicsApi = 'webgpu' | 'webgl2';

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;

async function createWebGpu(canvas: HTMLCanvasElement): Promise<AbstractEngine> {
  const engine = new WebGPUEngine(canvas, {
    antialias: false,
    powerPreference: 'high-performance',
    setMaximumLimits: true,
    deviceDescriptor: { requiredFeatures: ['timestamp-query'] },
  });
  await engine.initAsync();
  return engine;
}

function createWebGl(canvas: HTMLCanvasElement): AbstractEngine {
  const options = { alpha: false, powerPreference: 'high-performance' } as const;
  const context = canvas.getContext('webgl2', { ...options, antialias: false });
  if (!context) throw new Error('Nothing can be drawn: this machine offers no WebGL2.');
  return new Engine(context, false, options);
}

/** WebGPU where there is an adapter, else WebGL2. An API that is asked for by name is never swapped for the other. */
export async function createEngine(canvas: HTMLCanvasElement, api?: GraphicsApi): Promise<AbstractEngine> {
  if (api !== 'webgl2' && (await WebGPUEngine.IsSupportedAsync)) return createWebGpu(canvas);
  if (api === 'webgpu') throw new Error('WebGPU is not available on this machine.');
  return createWebGl(canvas);
}
