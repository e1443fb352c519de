import { lazy } from '../base/lazy';

/** Whoever gives a simulation a device loads it first. A game whose effects all run on the CPU never does. */
export const gpuBackEnd = lazy(() => import('./gpu/gpu-code'));
