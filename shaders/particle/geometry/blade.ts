import { vec2, vec3, type Vec4 } from '../../language/vectors';
import { directionInView, pointInView, unitOr } from '../scene';
import type { Corner, Vertex } from '../shading';
import { linearColor } from './placement';

/** A trail's record, with `place` at the blade's tip and `tangent` along the blade. The camera moves no vertex. */
export function bladeCorner(_: unknown, { position, parts }: Vertex): Corner {
  const atEnd = (name: string): Vec4 => position.x.greater(0).select(parts[`head ${name}`], parts[name]);
  const blade = atEnd('tangent').xyz.unit();
  const point = pointInView(atEnd('place').xyz.add(blade.mul(atEnd('width').x.mul(position.y.sub(0.5)))));
  const normal = unitOr(directionInView(parts['head place'].xyz.sub(parts.place.xyz).cross(blade)), vec3(0, 0, 1));
  return {
    point,
    normal,
    front: normal,
    texturePoint: vec2(atEnd('u').x, position.y.add(0.5)),
    color: linearColor(atEnd('tint')),
  };
}
