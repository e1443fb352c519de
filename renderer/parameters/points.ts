import type { Parameter, ParameterValue } from '../../modules/fields/parameters';
import type { Vector3 } from '../../modules/fields/values';
import type { Effect } from '../../modules/format/effect';

export function pointsIn({ type }: Parameter, value: ParameterValue): readonly Vector3[] {
  return type === 'path' ? (value as readonly Vector3[]) : type === 'point' ? [value as Vector3] : [];
}

/** Such a point is placed by its socket, and has no handle. */
export const ridesOnBone = ({ meshes }: Effect, { name }: Parameter): boolean =>
  meshes.some(({ sockets }) => sockets.some(({ point }) => point === name));
