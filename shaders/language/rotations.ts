/** Rotations as quaternions, in the expression language. */
import { cos, sin, turnsPerDegree } from './math';
import { vec3, type Vec3, vec4, type Vec4 } from './vectors';

/** The rotation `second` after `first`. */
export function compose(second: Vec4, first: Vec4): Vec4 {
  const axis = first.xyz.mul(second.w).add(second.xyz.mul(first.w)).add(second.xyz.cross(first.xyz));
  return vec4(axis, second.w.mul(first.w).sub(second.xyz.dot(first.xyz)));
}

export function inverse(rotation: Vec4): Vec4 {
  return vec4(rotation.xyz.mul(-1), rotation.w);
}

/** Degrees about Z, then X, then Y. */
export function fromEuler(degrees: Vec3): Vec4 {
  const [x, y, z] = degrees.mul(turnsPerDegree / 2).parts;
  const about = (axis: Vec3, half: typeof x): Vec4 => vec4(axis.mul(sin(half)), cos(half));
  return compose(about(vec3(0, 1, 0), y), compose(about(vec3(1, 0, 0), x), about(vec3(0, 0, 1), z)));
}

export function rotate(rotation: Vec4, vector: Vec3): Vec3 {
  const twist = rotation.xyz.cross(vector).mul(2);
  return vector.add(twist.mul(rotation.w)).add(rotation.xyz.cross(twist));
}

export type Axes = readonly [x: Vec3, y: Vec3, z: Vec3];

/** Cheaper than `rotate` for a rotation that all particles share, since the axes are computed once. */
export function axesOf(rotation: Vec4): Axes {
  return [rotate(rotation, vec3(1, 0, 0)), rotate(rotation, vec3(0, 1, 0)), rotate(rotation, vec3(0, 0, 1))];
}

export function alongAxes([x, y, z]: Axes, vector: Vec3): Vec3 {
  return x.mul(vector.x).add(y.mul(vector.y)).add(z.mul(vector.z));
}

/** A vector's parts along each of the axes. */
export function againstAxes([x, y, z]: Axes, vector: Vec3): Vec3 {
  return vec3(x.dot(vector), y.dot(vector), z.dot(vector));
}
