import type { Surface } from '../assets';
import { limits } from '../../base/limits';
import { linearToSrgb } from '../../fields/color-spaces';
import type { MeshSource } from './mesh-source';

/** Where a format differs from `Surface`. */
export interface Conventions {
  readonly linearColors: boolean;
  readonly uvsFromTop: boolean;
}

const unitRange = (value: number): number => Math.min(Math.max(value, 0), 1) || 0;

/** Writes a mesh's UVs and colours into a surface, from its `first` vertex on. */
export function copyPaint(mesh: MeshSource, { uvs, colors }: Surface, first: number, conventions: Conventions): void {
  const count = mesh.vertexCount;
  const ownUvs = mesh.attribute('uv');
  const ownColors = mesh.attribute('color');
  const channels = ownColors ? Math.min(Math.floor(ownColors.length / count), 4) : 0;
  for (let vertex = 0; vertex < count; vertex++) {
    for (let axis = 0; ownUvs && axis < 2; axis++) {
      const value = Math.abs(ownUvs[2 * vertex + axis]) <= limits.magnitude ? ownUvs[2 * vertex + axis] : 0;
      uvs[2 * (first + vertex) + axis] = axis === 1 && conventions.uvsFromTop ? 1 - value : value;
    }
    for (let channel = 0; channel < channels; channel++) {
      const value = unitRange(ownColors![channels * vertex + channel]);
      colors[4 * (first + vertex) + channel] = channel < 3 && conventions.linearColors ? linearToSrgb(value) : value;
    }
  }
}
