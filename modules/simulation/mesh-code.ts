/** The code that simulates dissolving meshes is loaded like a file, and only for effects that have meshes. */
import type { Assets } from '../assets/assets';
import type { MeshSimulation } from './dissolve/mesh-simulation';

let Loaded: typeof MeshSimulation | undefined;

export async function loadMeshCode(): Promise<void> {
  Loaded = (await import('./dissolve/mesh-simulation')).MeshSimulation;
}

/** `undefined` until the code has loaded. */
export function createMeshSimulation(assets: Assets): MeshSimulation | undefined {
  return Loaded && new Loaded(assets);
}
