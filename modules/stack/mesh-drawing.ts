/** What only mesh particles need. */
import { sign } from '../../shaders/language/math';
import { float, type Float } from '../../shaders/language/scalars';
import { attribute } from '../../shaders/language/shader/inputs';
import { broadcast, vec2, vec3, type Vec3, vec4 } from '../../shaders/language/vectors';
import { turnNormalToEye } from '../../shaders/particle/facing';
import { type Alignment, alignments } from '../../shaders/particle/geometry/axes';
import { linearColor, placementOf } from '../../shaders/particle/geometry/placement';
import {
  farToNear,
  ringAlpha,
  ringMiddle,
  type RingShape,
  ringTexturePoint,
  ringVertex,
} from '../../shaders/particle/geometry/ring';
import { rowBits } from '../../shaders/particle/record';
import { perspective } from '../../shaders/particle/scene';
import type { Corner, Shading, Vertex } from '../../shaders/particle/shading';
import type { Assets, Surface } from '../assets/assets';
import { memoized } from '../base/memoized';
import type { Geometry } from './geometry';
import { bendsRing, isRing, type Models, type Ring } from './ring';
import { ringGrid, ringSurface, shapeOfRing } from './ring-geometry';

export interface MeshValues {
  readonly pivot: Vec3;
  readonly alignment: Alignment;
  /** There if the geometry is a grid to bend. */
  readonly ring?: RingShape;
  /** There if it is a quad instead, and each of the ring's segments has a record. */
  readonly pieces?: 'quads';
}

export const ringValuesOf = (settings: Models): ReturnType<typeof shapeOfRing> | undefined =>
  bendsRing(settings) ? shapeOfRing(settings.ring) : undefined;

/** There is none while it loads, and if it cannot be had. */
export function surfaceOf(model: string, ring: Ring, assets?: Assets): Surface | undefined {
  if (isRing(model)) return ringSurface(ring);
  return model === '' ? undefined : assets?.model(model)?.rest;
}

/** A model with no UVs takes the middle of the texture, since the corners of most sprites are empty. */
const withUvs = memoized((rest: Surface): Surface =>
  rest.uvs.some(Boolean) ? rest : { ...rest, uvs: rest.uvs.map(() => 0.5) },
);

type Joined = Surface & { readonly models: number };

const none = new Float32Array();
const empty: Joined = {
  positions: none,
  normals: none,
  uvs: none,
  colors: none,
  indices: new Uint32Array(),
  models: 0,
};

function concatenated<List extends Float32Array | Uint32Array>(
  first: List,
  second: ArrayLike<number>,
  into: List,
): List {
  into.set(first);
  into.set(second, first.length);
  return into;
}

/** Each vertex has twice the number of its model added to its alpha. The same models in the same order give the same object. */
const joinedWith = memoized((first: Joined) =>
  memoized((second: Surface): Joined => {
    const floats = (name: Exclude<keyof Surface, 'indices'>, more = second[name]): Float32Array =>
      concatenated(first[name], more, new Float32Array(first[name].length + more.length));
    const indices = second.indices.map((index) => index + first.positions.length / 3);
    const colors = second.colors.map((value, i) =>
      i % 4 < 3 ? value : Math.min(Math.max(value, 0), 1) + 2 * first.models,
    );
    return {
      positions: floats('positions'),
      normals: floats('normals'),
      uvs: floats('uvs'),
      colors: floats('colors', colors),
      indices: concatenated(first.indices, indices, new Uint32Array(first.indices.length + indices.length)),
      models: first.models + 1,
    };
  }),
);

/** Several models are drawn as one, of which each particle shows a part. So they sort together, and take one draw. */
export function geometryOf(settings: Models, assets?: Assets): Geometry | undefined {
  const { model, otherModels, ring } = settings;
  if (bendsRing(settings)) return ringGrid(ring);
  const first = surfaceOf(model, ring, assets);
  if (otherModels.length === 0) return first && withUvs(first);
  let joined = joinedWith(empty)(withUvs(first ?? empty));
  for (let i = 0; i < otherModels.length; i++)
    joined = joinedWith(joined)(withUvs(surfaceOf(otherModels[i].model, ring, assets) ?? empty));
  return joined.indices.length > 0 ? joined : undefined;
}

/** The number of a model, by a random share. With no weight at all it is the first. */
export function pickModel(weights: readonly Float[], share: Float): Float {
  let sum = float(0);
  const ends = weights.map((weight) => (sum = sum.add(weight)));
  const passed = ends.slice(0, -1).map((end) => share.mul(sum).atLeast(end).and(end.less(sum)).toFloat());
  return passed.reduce((count, one) => count.add(one));
}

export function placeVertex({ pivot, alignment, ring, pieces }: MeshValues, vertex: Vertex): Corner {
  const { origin, size, turned } = placementOf(vertex, alignments[alignment]);
  const placed = (position: Vec3): Vec3 => origin.add(turned(position.mul(size).add(pivot.mul(size.abs()))));
  let { x: column, y: row } = vertex.position;
  if (ring && pieces) {
    const toEye = perspective.greater(0).select(placed(broadcast(0)).mul(-1), vec3(0, 0, origin.z.neg()));
    const [x, y] = [vec3(1, 0, 0), vec3(0, 1, 0)].map((axis) => turned(axis).dot(toEye));
    const segment = farToNear(
      ring,
      vertex.word(0).shiftRight(rowBits).toFloat(),
      vec2(x.mul(size.y), y.mul(size.x)).mul(sign(size.x.mul(size.y))),
    );
    [column, row] = [segment.add(column).add(0.5), row.add(0.5)];
  }
  const bent = ring && ringVertex(ring, column, row);
  const own = bent?.normal ?? attribute('normal', 3).xyz;
  const normal = turned(own.mul(size).div(size.mul(size).max(1e-12))).unit();
  const corner: Corner = {
    point: placed((bent ?? vertex).position),
    normal,
    front: normal,
    texturePoint: bent?.texturePoint ?? attribute('uv', 2).xy,
    color: linearColor(vertex.parts.tint),
  };
  if (ring && bent) return { ...corner, own: bent.weighted, center: placed(ringMiddle(ring)) };
  let color = attribute('color', 4);
  if (vertex.parts.model) {
    const alpha = color.w.sub(vertex.parts.model.x.mul(2));
    corner.point = alpha.sub(0.5).abs().less(1).select(corner.point, origin);
    color = vec4(color.xyz, alpha);
  }
  return { ...corner, color: corner.color.mul(linearColor(color)) };
}

export function shadeSurface({ ring }: MeshValues, shading: Shading): void {
  turnNormalToEye(undefined, shading);
  if (!ring) return;
  shading.texturePoint = ringTexturePoint(shading.interpolate(shading.corner.own!));
  shading.coverage = ringAlpha(ring, shading.texturePoint.x);
}
