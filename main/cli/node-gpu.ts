/** WebGPU without a browser, through Dawn. */
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { EffectError } from '../../modules/base/effect-error';
import { loadGpuBackEnd } from '../../modules/simulation/gpu-back-end';
import { findChromium, findElectron } from '../server/browsers';
import { graphicsFlags, softwareRenderingFlags } from '../server/graphics-flags';

/** Dawn crashes if this is collected while a device lives, and keeps the process alive while it is held. */
let gpu: GPU | undefined;

function findSoftwareDriver(): string | undefined {
  const folders = [findElectron(), findChromium()].flatMap((path) => (path ? dirname(path) : []));
  return [...folders, '/usr/lib/chromium', '/opt/google/chrome']
    .map((folder) => join(folder, 'vk_swiftshader_icd.json'))
    .find(existsSync);
}

/** A real GPU if there is one, else the software driver that comes with Electron and Chromium. */
export async function requestAdapter(): Promise<{ gpu: GPU; adapter: GPUAdapter }> {
  const dawn = await import('webgpu').catch((cause: Error) => {
    throw new EffectError(`The GPU back end needs the npm package "webgpu", which did not load: ${cause.message}`, {
      cause,
    });
  });
  const driver = findSoftwareDriver();
  if (driver && graphicsFlags() === softwareRenderingFlags) {
    // With no GPU, other drivers and Mesa's device chooser would only complain on stderr.
    process.env.VK_ICD_FILENAMES ??= driver;
    process.env.NODEVICE_SELECT ??= '1';
  } else if (driver) process.env.VK_ADD_DRIVER_FILES ??= driver;
  gpu ??= dawn.create([]);
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter)
    throw new EffectError(
      'The GPU back end found no WebGPU adapter. Install a GPU driver, or Chromium for its software one.',
    );
  await loadGpuBackEnd();
  return { gpu, adapter };
}

/** With the largest buffers that the adapter allows. */
export function requestDevice(adapter: GPUAdapter): Promise<GPUDevice> {
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  return adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } });
}

export function isSoftware({ isFallbackAdapter, architecture }: GPUAdapterInfo): boolean {
  return isFallbackAdapter || architecture === 'swiftshader';
}

export function describeAdapter(info: GPUAdapterInfo): string {
  return isSoftware(info) ? `${info.architecture} (software)` : info.device || info.description;
}

/** Runs `work` on a device, and fails if the device reports an error, since its results would then be wrong. */
export async function withDevice<T>(work: (device: GPUDevice) => Promise<T>): Promise<T> {
  const device = await requestDevice((await requestAdapter()).adapter);
  try {
    device.pushErrorScope('out-of-memory');
    device.pushErrorScope('validation');
    const result = await work(device);
    const [invalid, exhausted] = [await device.popErrorScope(), await device.popErrorScope()];
    if (exhausted) throw new EffectError('The GPU is out of memory. Lower main.maxParticles.');
    if (invalid) throw new Error(invalid.message);
    return result;
  } finally {
    device.destroy();
    gpu = undefined;
  }
}
