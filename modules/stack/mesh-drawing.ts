/** What only mesh particles need. */
import { attribute } from '../../shaders/language/shader/inputs';
import type { Vec3 } from '../../shaders/language/vectors';
import { type Alignment, alignments } from '../../shaders/particle/geometry/axes';
import { linearColor, placementOf } from '../../shaders/particle/geometry/placement';
import type { Corner, Vertex } from '../../shaders/particle/shading';
import type { Surface } from '../assets/assets';
import { memoized } from '../base/memoized';
import type { Geometry } from './geometry';

export interface MeshValues {
  readonly pivot: Vec3;
  readonly alignment: Alignment;
}

/** A model with no UVs takes the middle of the texture, since the corners of most sprites are empty. */
export const geometryOf = memoized((rest: Surface): Geometry =>
  rest.uvs.some(Boolean) ? rest : { ...rest, uvs: rest.uvs.map(() => 0.5) },
);

export function placeVertex({ pivot, alignment }: MeshValues, vertex: Vertex): Corner {
  const { origin, size, turned } = placementOf(vertex, alignments[alignment]);
  return {
    point: origin.add(turned(vertex.position.mul(size).add(pivot.mul(size.abs())))),
    normal: turned(attribute('normal', 3).xyz.mul(size).div(size.mul(size).max(1e-12))).unit(),
    isSolid: true,
    texturePoint: attribute('uv', 2).xy,
    color: linearColor(vertex.parts.tint).mul(linearColor(attribute('color', 4))),
  };
}
