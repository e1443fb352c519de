import type { Bool } from '../../language/scalars';
import { broadcast, vec2, type Vec3, type Vec4 } from '../../language/vectors';
import { directionInView, pointInView, sightThrough, unitOr } from '../scene';
import type { Corner, Vertex } from '../shading';
import { bulgeNormal, linearColor } from './placement';

export function tangentAt(before: Vec3, here: Vec3, after: Vec3): Vec3 {
  return here.sub(before).unit().add(after.sub(here).unit());
}

/** For a record that has no tangents, but the places on either side of the segment. */
function tangentBetween(parts: Vertex['parts'], isHead: Bool): Vec3 {
  const [tail, head] = [parts.place.xyz, parts['head place'].xyz];
  const older = parts['older goesOn'].x.greater(0).select(parts['older place'].xyz, tail);
  const younger = parts['head goesOn'].x.greater(0).select(parts['younger place'].xyz, head);
  return tangentAt(isHead.select(tail, older), isHead.select(head, tail), isHead.select(younger, head));
}

/** One quad for each segment: its X picks the end, and its Y the edge. The parts of the head end have a prefix. */
export function trailCorner(_: unknown, { position, parts }: Vertex): Corner {
  const isHead = position.x.greater(0);
  const atEnd = (name: string): Vec4 => isHead.select(parts[`head ${name}`], parts[name]);
  const [place, tint] = ['place', 'tint'].map(atEnd);
  const tangent = parts.tangent ? atEnd('tangent').xyz : tangentBetween(parts, isHead);
  const [width, u] = [atEnd('width').x, atEnd('u').x];
  const center = pointInView(place.xyz);
  const outward = unitOr(directionInView(tangent).cross(sightThrough(center)), broadcast(0)).mul(position.y);
  return {
    point: center.add(outward.mul(width)),
    normal: bulgeNormal(outward, center),
    texturePoint: vec2(u, position.y.add(0.5)),
    color: linearColor(tint),
  };
}
