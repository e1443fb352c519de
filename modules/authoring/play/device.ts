/** A WebGPU device for simulating, with no engine. */
import { EffectError } from '../../base/effect-error';
import { gpuBackEnd } from '../../simulation/gpu-back-end';

export async function adapterOf(gpu: GPU | undefined): Promise<GPUAdapter> {
  const adapter = await gpu?.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new EffectError('The GPU back end found no WebGPU adapter. Install a GPU driver.');
  await gpuBackEnd.load();
  return adapter;
}

/** With the largest buffers that the adapter allows. */
export function requestDevice(adapter: GPUAdapter): Promise<GPUDevice> {
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  return adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } });
}

export function isSoftware({ isFallbackAdapter, architecture }: GPUAdapterInfo): boolean {
  return isFallbackAdapter || architecture === 'swiftshader';
}

/** A browser tells only the vendor and the architecture. */
export function describeAdapter(info: GPUAdapterInfo): string {
  if (isSoftware(info)) return `${info.architecture} (software)`;
  return info.device || info.description || `${info.vendor} ${info.architecture}`;
}

/** Runs `work` on a device, and fails if the device reports an error, since its results would then be wrong. */
export async function withDeviceOf<T>(adapter: GPUAdapter, work: (device: GPUDevice) => Promise<T>): Promise<T> {
  const device = await requestDevice(adapter);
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
  }
}
