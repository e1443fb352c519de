import { limits } from '../../base/limits';
import { assetLimits, checkCount } from '../asset-limits';
import type { Model, Surface } from '../assets';
import { damagedAt, type Obj, type ObjGroup, parseObj } from './parse-obj';
import { skinVertices } from './skinning';
import { blankSurface, smoothNormals } from './surfaces';
import { triangulate } from './triangulate';

type Corner = readonly [position: number, uv: number, normal: number];

/**
 * Adds a group's vertices and triangles. Births from vertices and edges go by their order and number, so the rule for
 * sharing a vertex is part of what a saved effect means. A corner shares the first vertex that has its position and
 * normal, if that has its UV too and is not the second one made at that position.
 */
function addGroup({ faces }: ObjGroup, { v }: Obj, vertices: Corner[], indices: number[]): void {
  const firsts = new Map<string, number | undefined>();
  const madeAt = new Map<number, number>();
  const vertexOf = (corner: Corner): number => {
    const [position, uv, normal] = corner;
    const key = `${position} ${normal}`;
    const first = firsts.get(key);
    if (first !== undefined && vertices[first][1] === uv) return first;
    const made = madeAt.get(position) ?? 0;
    madeAt.set(position, made + 1);
    if (!firsts.has(key)) firsts.set(key, made === 1 ? undefined : vertices.length);
    return vertices.push(corner) - 1;
  };
  for (const { line, corners } of faces) {
    const points = corners.filter((_, i) => i % 3 === 0).map((position) => v[position]);
    if (!points.every(Boolean)) throw damagedAt(line, 'names a vertex that is not there');
    for (const i of triangulate(points))
      indices.push(vertexOf([corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]]));
    checkCount(vertices.length, assetLimits.vertices, 'vertices or more');
  }
}

const mirrored = ([x, y, z]: readonly number[]): number[] => [-x, y, z];

/** From 0 to 1, or to 255. */
const channelOf = (value: number, channel: number): number =>
  Math.min(Math.max(value > 1 && channel < 3 ? value / 255 : value, 0), 1) || 0;

/** Joins groups into one surface, mirrored in X into left-handed space. Throws the cause. */
export function objSurface(obj: Obj, groups = obj.groups, scale = 1): Surface {
  const vertices: Corner[] = [];
  const indices: number[] = [];
  for (const group of groups) addGroup(group, obj, vertices, indices);
  const surface = blankSurface(vertices.length, indices.length);
  const positions = new Float64Array(3 * vertices.length);
  const lacking: number[] = [];
  vertices.forEach(([position, uv, normal], i) => {
    const [values, [u, v] = [], direction = []] = [obj.v[position], obj.vt[uv], obj.vn[normal]];
    positions.set(mirrored(values), 3 * i);
    surface.uvs.set(
      [u, v].map((value) => (Math.abs(value) <= limits.magnitude ? value : 0)),
      2 * i,
    );
    if (values.length >= 6) surface.colors.set(values.slice(3, 7).map(channelOf), 4 * i);
    if (Math.hypot(...mirrored(direction)) > 0) surface.normals.set(mirrored(direction), 3 * i);
    else lacking.push(3 * i);
  });
  const smooth = lacking.length > 0 ? smoothNormals(positions, indices) : undefined;
  for (const at of lacking) surface.normals.set(smooth!.subarray(at, at + 3), at);
  surface.positions.set(positions);
  surface.indices.set(indices);
  const matrix = Float32Array.of(scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, 1);
  skinVertices(surface.positions, surface.normals, [], matrix);
  return surface;
}

export const loadObj = (bytes: Uint8Array): Model => ({ rest: objSurface(parseObj(bytes)), clips: [] });
