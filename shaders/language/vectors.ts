import { type Node, withNative } from './graph';
import { type Expression, Float, float, type FloatLike } from './scalars';

export abstract class Vector<Self extends Vector<Self>> implements Expression<Self> {
  constructor(readonly parts: readonly Float[]) {}

  protected abstract withParts(parts: readonly Float[]): Self;

  get x(): Float {
    return this.parts[0];
  }
  get y(): Float {
    return this.parts[1];
  }
  get xy(): Vec2 {
    return vec2(this.x, this.y);
  }
  nodes(): Node[] {
    return this.parts.map((part) => part.node);
  }
  withNodes(nodes: readonly Node[]): Self {
    return this.withParts(nodes.map((node) => new Float(node)));
  }
  map(change: (part: Float, index: number) => Float): Self {
    return this.withParts(this.parts.map(change));
  }
  add(other: Self | FloatLike): Self {
    return this.map((part, i) => part.add(partOf(other, i)));
  }
  sub(other: Self | FloatLike): Self {
    return this.map((part, i) => part.sub(partOf(other, i)));
  }
  mul(other: Self | FloatLike): Self {
    return this.map((part, i) => part.mul(partOf(other, i)));
  }
  div(other: Self | FloatLike): Self {
    return this.map((part, i) => part.div(partOf(other, i)));
  }
  min(other: Self | FloatLike): Self {
    return this.map((part, i) => part.min(partOf(other, i)));
  }
  max(other: Self | FloatLike): Self {
    return this.map((part, i) => part.max(partOf(other, i)));
  }
  abs(): Self {
    return this.map((part) => part.abs());
  }
  floor(): Self {
    return this.map((part) => part.floor());
  }
  largest(): Float {
    return this.parts.reduce((most, part) => most.max(part));
  }
  dot(other: Self): Float {
    return withNative(
      'dot',
      [this, other],
      this.mul(other).parts.reduce((sum, part) => sum.add(part)),
    );
  }
  length(): Float {
    return this.dot(this.withParts(this.parts)).sqrt();
  }
  /** A zero vector stays zero. */
  unit(): Self {
    return this.mul(float(1).div(this.length().max(1e-18)));
  }
  lerp(to: Self, share: FloatLike): Self {
    return this.add(to.sub(this.withParts(this.parts)).mul(share));
  }
}

function partOf(value: { readonly parts: readonly Float[] } | FloatLike, index: number): FloatLike {
  return typeof value === 'object' && 'parts' in value ? value.parts[index] : value;
}

export class Vec2 extends Vector<Vec2> {
  protected withParts(parts: readonly Float[]): Vec2 {
    return new Vec2(parts);
  }
}

export class Vec3 extends Vector<Vec3> {
  protected withParts(parts: readonly Float[]): Vec3 {
    return new Vec3(parts);
  }
  get z(): Float {
    return this.parts[2];
  }
  cross(other: Vec3): Vec3 {
    const product = this.map((_, i) => {
      const [j, k] = [(i + 1) % 3, (i + 2) % 3];
      return this.parts[j].mul(other.parts[k]).sub(this.parts[k].mul(other.parts[j]));
    });
    return withNative('cross', [this, other], product);
  }
}

/** A colour with alpha, or a quaternion. */
export class Vec4 extends Vector<Vec4> {
  protected withParts(parts: readonly Float[]): Vec4 {
    return new Vec4(parts);
  }
  get xyz(): Vec3 {
    return new Vec3(this.parts.slice(0, 3));
  }
  get zw(): Vec2 {
    return vec2(this.z, this.w);
  }
  get z(): Float {
    return this.parts[2];
  }
  get w(): Float {
    return this.parts[3];
  }
}

/** By its columns. */
export type Mat4 = readonly Vec4[];

/** `w` is 1 for a point and 0 for a direction. */
export function transform(matrix: Mat4, vector: Vec3, w: number): Vec4 {
  const whole = vec4(vector, w);
  const product = whole.parts.map((part, i) => matrix[i].mul(part)).reduce((sum, column) => sum.add(column));
  return withNative('transform', [...matrix, whole], product);
}

export function vec2(x: FloatLike, y: FloatLike): Vec2 {
  return new Vec2([x, y].map(float));
}

export function vec3(x: FloatLike, y: FloatLike, z: FloatLike): Vec3 {
  return new Vec3([x, y, z].map(float));
}

export function broadcast(value: FloatLike): Vec3 {
  const part = float(value);
  return vec3(part, part, part);
}

export function vec4(xyz: Vec3, w: FloatLike): Vec4 {
  return new Vec4([...xyz.parts, float(w)]);
}
