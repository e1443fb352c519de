import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { requestAdapter } from './node-gpu';
import { loadShaders } from '../../modules/babylon/shader-sources';
import { usage } from '../../modules/simulation/gpu/commands';

/** A canvas whose swap chain is one texture. */
function offscreenCanvas(width: number, height: number) {
  let texture: GPUTexture;
  const context = {
    configure({ device, format, usage }: GPUCanvasConfiguration) {
      texture = device.createTexture({ size: [width, height], format, usage: usage! });
    },
    getCurrentTexture: () => texture,
  };
  const ignore = () => {};
  return {
    width,
    height,
    style: {},
    getContext: () => context,
    addEventListener: ignore,
    removeEventListener: ignore,
    setAttribute: ignore,
  };
}

/** Babylon's WebGPU engine on Dawn, with no browser. */
export async function createBareEngine(width: number, height: number, antialias = false) {
  const { gpu } = await requestAdapter();
  const { globals } = (await import('webgpu')) as any;
  Object.assign(globalThis, globals);
  Object.defineProperty(globalThis, 'navigator', { value: { gpu, userAgent: '' }, configurable: true });
  globals.GPUSupportedFeatures.prototype.forEach ??= function (visit: (name: string) => void) {
    for (const name of this) visit(name);
  };
  const engine = new WebGPUEngine(offscreenCanvas(width, height) as any, {
    antialias,
    setMaximumLimits: true,
    powerPreference: 'high-performance',
  });
  await engine.initAsync();
  return engine;
}

/** With every shader's code loaded, as in a tool. */
export async function createNodeEngine(width: number, height: number, antialias = false) {
  const engine = await createBareEngine(width, height, antialias);
  await loadShaders(engine);
  return engine;
}

/** The last frame, top row first, as RGBA or BGRA. Its width must be a multiple of 64. */
export async function readFrame(engine: WebGPUEngine) {
  const device = engine._device;
  const texture = engine.getRenderingCanvas()!.getContext('webgpu')!.getCurrentTexture();
  const bytesPerRow = texture.width * 4;
  const buffer = device.createBuffer({ size: bytesPerRow * texture.height, usage: usage.mapRead | usage.copyTarget });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [texture.width, texture.height]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(usage.mapRead);
  return new Uint8Array(buffer.getMappedRange().slice(0));
}
