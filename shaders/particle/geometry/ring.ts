/** A band round the Z axis. It is bent from a grid for each particle, so that rings of any shape share a draw. */
import { atan2 } from '../../language/angles';
import { cos, lerp, reciprocal, saturate, sin, smoothstep } from '../../language/math';
import { float, type Float } from '../../language/scalars';
import { vec2, type Vec2, vec3, type Vec3, Vec4 } from '../../language/vectors';

export interface RingShape {
  /** Of the inner edge and the outer. */
  readonly radii: Vec2;
  readonly heights: Vec2;
  /** The arc. A positive one runs clockwise, seen from −Z. */
  readonly turns: Float;
  readonly segments: Float;
  readonly endFade: Float;
  readonly taper: Float;
}

export interface RingVertex {
  readonly position: Vec3;
  readonly normal: Vec3;
  readonly texturePoint: Vec2;
  /** U and V, each followed by the weight that it has been multiplied by. */
  readonly weighted: Vec4;
}

/** `column` counts the segments' edges, and those past the last fall on it. `v` is 0 or 1. */
export function ringVertex({ radii, heights, turns, segments, taper }: RingShape, column: Float, v: Float): RingVertex {
  const u = column.min(segments).div(segments);
  const angle = u.sub(0.5).mul(turns);
  const outward = vec2(sin(angle), cos(angle));
  const width = lerp(1, sin(u.mul(0.5)), taper).max(1e-6);
  const across = lerp(1, v, width);
  const radius = lerp(radii.x, radii.y, across).max(1e-6);
  const [run, rise] = [radii.y.sub(radii.x), heights.y.sub(heights.x)];
  return {
    position: vec3(outward.x.mul(radius), outward.y.mul(radius), lerp(heights.x, heights.y, across).neg()),
    normal: vec3(outward.x.mul(rise), outward.y.mul(rise), run)
      .mul(turns.less(0).select(float(1), float(-1)))
      .unit(),
    texturePoint: vec2(u, v),
    weighted: new Vec4([u.mul(radius), radius, v.mul(width), width]),
  };
}

/**
 * The segment to draw at a place in the order. A line of sight sweeps round the axis one way, away from the eye. So each
 * side is drawn from the point opposite the eye toward it, and the two segments that lie on both sides come first and last.
 * `toEye` is in the ring's own plane.
 */
export function farToNear({ turns, segments }: RingShape, place: Float, toEye: Vec2): Float {
  const [near, far] = [toEye, toEye.mul(-1)].map(({ x, y }) =>
    saturate(atan2(x, y).mul(reciprocal(turns)).add(0.5))
      .mul(segments)
      .floor(),
  );
  const firstSide = near.sub(far).add(near.less(far).select(segments, float(0)));
  const segment = far.add(place.less(firstSide).select(place, firstSide.sub(place).sub(1)));
  return segment.add(segment.less(0).toFloat().sub(segment.atLeast(segments).toFloat()).mul(segments));
}

/** On its axis, halfway up. */
export function ringMiddle({ heights }: RingShape): Vec3 {
  return vec3(0, 0, heights.x.add(heights.y).mul(-0.5));
}

/** A segment is a trapezoid, on whose two triangles a plain U and V would zigzag. The weighted ones are linear there. */
export function ringTexturePoint({ x, y, z, w }: Vec4): Vec2 {
  return vec2(x.div(y.max(1e-9)), z.div(w.max(1e-9))).map(saturate);
}

export function ringAlpha({ endFade }: RingShape, u: Float): Float {
  return endFade.greater(0).select(smoothstep(0, endFade.max(1e-6), u.min(float(1).sub(u))), float(1));
}
