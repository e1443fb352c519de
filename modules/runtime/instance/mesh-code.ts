/** The code that joins an instance to its dissolving meshes is loaded only for effects that have meshes. */
import type { InstanceMeshes } from './instance-meshes';

export const meshCode: { InstanceMeshes?: typeof InstanceMeshes } = {};

export async function loadInstanceMeshes(): Promise<void> {
  meshCode.InstanceMeshes = (await import('./instance-meshes')).InstanceMeshes;
}
