/** How a formula reads a material's field that may differ from particle to particle. */
import { isConstant } from '../language/graph';
import type { Bool, Float } from '../language/scalars';
import { vec3, type Vec3 } from '../language/vectors';
import { lookParts } from './record';
import type { Shading } from './shading';

/** One shader serves a constant and a curve, so materials that differ only in that share their code. */
export interface Look<T = Float> {
  readonly varies: Bool;
  /** The constant. Where it varies, its place among the numbers that the record carries. */
  readonly value: T;
}

function carried(place: Float, { vertex, interpolate }: Shading): Float {
  const [first, ...further] = lookParts.flatMap((name) => (vertex.parts[name] ? interpolate(vertex.parts[name]) : []));
  const four = further.reduce((chosen, next, i) => place.greater(4 * i + 3.5).select(next, chosen), first);
  const within = place.sub(place.mul(0.25).floor().mul(4));
  return four.parts.reduce((chosen, next, i) => within.greater(i - 0.5).select(next, chosen));
}

export function numberOf({ varies, value }: Look, shading: Shading): Float {
  return isConstant(varies.node, 0) ? value : varies.select(carried(value, shading), value);
}

/** Linear, and multiplied by its alpha. */
export function lightOf({ varies, value }: Look<Vec3>, shading: Shading): Vec3 {
  if (isConstant(varies.node, 0)) return value;
  return varies.select(
    vec3(0, 1, 2).map((channel) => carried(value.x.add(channel), shading)),
    value,
  );
}
