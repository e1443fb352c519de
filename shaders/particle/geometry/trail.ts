import { vec4Of } from '../../language/shader/inputs';
import { broadcast, vec2, type Vec4 } from '../../language/vectors';
import { directionInView, pointInView, sightThrough, unitOr } from '../scene';
import type { Corner, Vertex } from '../shading';
import { bulgeNormal, linearColor } from './placement';

/** One quad for each segment: its X picks the end, and its Y the edge. */
export function trailCorner(_: unknown, { position, parts }: Vertex): Corner {
  const isAtHead = position.x.greater(0);
  const atEnd = (name: string): Vec4 => isAtHead.select(parts[`head${name}`], parts[`tail${name}`]);
  const [placeAndWidth, tangentAndU, tint] = ['Place', 'Heading', 'Tint'].map(atEnd);
  const { dissolveAtEnds: both } = parts;
  if (both) parts.dissolve = vec4Of(isAtHead.select(both.zw, both.xy).nodes());
  const center = pointInView(placeAndWidth.xyz);
  const outward = unitOr(directionInView(tangentAndU.xyz).cross(sightThrough(center)), broadcast(0)).mul(position.y);
  return {
    point: center.add(outward.mul(placeAndWidth.w)),
    normal: bulgeNormal(outward, center),
    texturePoint: vec2(tangentAndU.w, position.y.add(0.5)),
    color: linearColor(tint),
  };
}
