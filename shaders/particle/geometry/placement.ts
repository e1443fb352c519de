import { srgbToLinear } from '../../language/color';
import { cos, sign, sin, turnsPerDegree } from '../../language/math';
import { rotate } from '../../language/rotations';
import { vec2, vec3, type Vec3, vec4, type Vec4 } from '../../language/vectors';
import { pointInView, sightThrough } from '../scene';
import type { Vertex } from '../shading';
import type { AxesFormula } from './axes';

export interface Placement {
  /** In view space. */
  readonly origin: Vec3;
  readonly size: Vec3;
  /** Takes an offset along the particle's own axes into view space. */
  turned(offset: Vec3): Vec3;
}

/** A record has a quaternion, `turn`, or else a `roll` and a size in X and Y alone. */
export function placementOf({ parts: { center, turn, roll: degrees, size } }: Vertex, axes: AxesFormula): Placement {
  const origin = pointInView(center.xyz);
  if (turn) return { origin, size: size.xyz, turned: (offset) => axes(rotate(turn, offset), origin) };
  const roll = degrees.x.mul(turnsPerDegree);
  const [cosine, sine] = [cos(roll), sin(roll)];
  return {
    origin,
    size: vec3(size.x, size.y, size.x),
    turned(offset) {
      // A positive roll is clockwise.
      const { x, y } = offset.xy.mul(cosine).add(vec2(offset.y, offset.x.neg()).mul(sine));
      return axes(vec3(x, y, offset.z), origin);
    },
  };
}

export function linearColor(color: Vec4): Vec4 {
  return vec4(color.xyz.map(srgbToLinear), color.w);
}

/** Flat geometry is lit as if it bulged toward the camera. `outward` is half a unit long at its edge. */
export function bulgeNormal(outward: Vec3, center: Vec3): Vec3 {
  return outward.mul(2).sub(sightThrough(center).mul(sign(center.z).mul(0.6)));
}
