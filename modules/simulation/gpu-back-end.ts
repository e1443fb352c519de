/** A game whose effects all run on the CPU never downloads the GPU back end. */
import type * as BackEnd from './gpu/gpu-code';

let loaded: typeof BackEnd | undefined;

/** Whoever gives a simulation a device calls this first. */
export async function loadGpuBackEnd(): Promise<void> {
  loaded ??= await import('./gpu/gpu-code');
}

export function gpuBackEnd(): typeof BackEnd {
  if (!loaded) throw new Error("The GPU back end is not loaded. Give loadEffect the option { backend: 'gpu' }.");
  return loaded;
}
