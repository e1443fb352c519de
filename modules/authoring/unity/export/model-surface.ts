import type { Surface } from '../../../assets/assets';
import type { ReadBytes } from '../../../assets/read-bytes';
import type { Vector3 } from '../../../fields/values';
import { builtinPrefix, isFileReference } from '../../../format/builtin';
import { isRing, type Ring } from '../../../stack/ring';
import { ringSurface } from '../../../stack/ring-geometry';

async function restOf(reference: string, ring: Ring, readBytes: ReadBytes): Promise<Surface> {
  if (isRing(reference)) return ringSurface(ring);
  const { babylonModels } = await import('../../../babylon/models/babylon-models');
  if (!isFileReference(reference))
    return babylonModels.builtin(reference.slice(builtinPrefix.length).toLowerCase()).rest;
  return (await babylonModels.load(reference, await readBytes(reference), readBytes)).rest;
}

/** A model with its ring's shape and its scale worked in, since Unity's renderer has neither. */
export async function modelSurface(reference: string, ring: Ring, scale: Vector3, read: ReadBytes): Promise<Surface> {
  const rest = await restOf(reference, ring, read);
  if (scale.every((factor) => factor === 1)) return rest;
  const normals = rest.normals.map((part, i) => part / (scale[i % 3] || 1e-9));
  const lengthAt = (i: number): number => Math.hypot(...normals.subarray(i - (i % 3), i - (i % 3) + 3)) || 1;
  return {
    ...rest,
    positions: rest.positions.map((part, i) => part * scale[i % 3]),
    normals: normals.map((part, i) => part / lengthAt(i)),
    // A mirror image is wound the other way.
    indices: scale[0] * scale[1] * scale[2] < 0 ? rest.indices.toReversed() : rest.indices,
  };
}
