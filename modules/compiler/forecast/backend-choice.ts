import { type BackendChoice, type Effect, mapSystems } from '../../format/effect';

/** An adapter that runs in software is far slower than the CPU back end, at any count. */
export function isRealGpu(device: GPUDevice | undefined): boolean {
  return !!device && !device.adapterInfo?.isFallbackAdapter;
}

export function withBackend(effect: Effect, backend: BackendChoice | undefined): Effect {
  return backend ? mapSystems(effect, (system) => ({ ...system, backend })) : effect;
}
