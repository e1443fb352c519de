import { broadcast, vec2, type Vec4 } from '../../language/vectors';
import { directionInView, pointInView, sightThrough, unitOr } from '../scene';
import type { Corner, Vertex } from '../shading';
import { bulgeNormal, linearColor } from './placement';

/** One quad for each segment: its X picks the end, and its Y the edge. The parts of the head end have a prefix. */
export function trailCorner(_: unknown, { position, parts }: Vertex): Corner {
  const atEnd = (name: string): Vec4 => position.x.greater(0).select(parts[`head ${name}`], parts[name]);
  const [place, tangent, tint] = ['place', 'tangent', 'tint'].map(atEnd);
  const [width, u] = [atEnd('width').x, atEnd('u').x];
  const center = pointInView(place.xyz);
  const outward = unitOr(directionInView(tangent.xyz).cross(sightThrough(center)), broadcast(0)).mul(position.y);
  return {
    point: center.add(outward.mul(width)),
    normal: bulgeNormal(outward, center),
    texturePoint: vec2(u, position.y.add(0.5)),
    color: linearColor(tint),
  };
}
