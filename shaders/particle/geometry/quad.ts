import { sign } from '../../language/math';
import type { Bool, Float } from '../../language/scalars';
import { vec3, type Vec2, type Vec3 } from '../../language/vectors';
import { projected, projection, sightThrough } from '../scene';
import type { Corner, Vertex } from '../shading';
import type { AxesFormula } from './axes';
import { bulgeNormal, linearColor, placementOf } from './placement';

export interface QuadValues {
  readonly pivot: Vec3;
  /** The least and the greatest size, as shares of the view's width. */
  readonly screenSizes: Vec2;
  /** X is a length that the limits leave alone, and they go by Y. */
  readonly keepsLength: Bool;
  /** From a normal that bulges, at 0, to the quad's own. */
  readonly flatness?: Float;
}

/** Holds the longer side within its limits on screen. */
function limited({ screenSizes, keepsLength }: QuadValues, size: Vec3, origin: Vec3): Vec3 {
  const range = screenSizes.mul(projected(origin).w.div(projection[0].x).abs().mul(2));
  const sides = keepsLength.select(
    size.map(() => size.y),
    size,
  );
  const longest = sides.xy.abs().largest().max(1e-20);
  const scaled = sides.div(longest).mul(longest.max(range.x).min(range.y));
  return vec3(keepsLength.select(size.x, scaled.x), scaled.y, scaled.z);
}

export function quadCorner(values: QuadValues, vertex: Vertex, axes: AxesFormula): Corner {
  const { origin, size, turned } = placementOf(vertex, axes);
  const extent = limited(values, size, origin);
  // A negative size flips the particle where it stands.
  const center = origin.add(turned(values.pivot.mul(extent.abs())));
  const [across, up] = [turned(vec3(extent.x, 0, 0)), turned(vec3(0, extent.y, 0))];
  const { x, y } = vertex.position;
  const { flatness } = values;
  const bulging = bulgeNormal(turned(vec3(x, y, 0).mul(extent.map(sign))), origin);
  const flat = across.unit().cross(up.unit()).unit();
  const towardCamera = flat.mul(sign(flat.dot(sightThrough(origin)).mul(origin.z)).neg());
  return {
    point: center.add(across.mul(x)).add(up.mul(y)),
    normal: flatness ? bulging.lerp(towardCamera, flatness) : bulging,
    ...(flatness && { flatness }),
    front: turned(vec3(0, 0, -1)),
    texturePoint: vertex.position.xy.add(0.5),
    color: linearColor(vertex.parts.tint),
    center,
    across,
    up,
  };
}
