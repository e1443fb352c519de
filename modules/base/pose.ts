import type { Transform } from '../format/effect';

type Parts<Name extends string> = Readonly<Record<Name, number>>;

const position = 0;
const rotation = 3;
const scale = 7;
const poseWords = 10;

/** Position, rotation as a quaternion, and scale, laid out as kernels read them. Changed in place, to spare garbage. */
export class Pose {
  readonly values = Float64Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1);

  static of(transform: Transform): Pose {
    const [[sx, cx], [sy, cy], [sz, cz]] = transform.rotation.map((degrees) => {
      const half = (degrees * Math.PI) / 360;
      return [Math.sin(half), Math.cos(half)];
    });
    const pose = new Pose();
    pose.values.set(transform.position, position);
    // About Z, then X, then Y.
    pose.values.set(
      [
        cy * sx * cz + sy * cx * sz,
        sy * cx * cz - cy * sx * sz,
        cy * cx * sz - sy * sx * cz,
        cy * cx * cz + sy * sx * sz,
      ],
      rotation,
    );
    pose.values.set(transform.scale, scale);
    return pose;
  }

  set(place: Parts<'x' | 'y' | 'z'>, turn: Parts<'x' | 'y' | 'z' | 'w'>, size: Parts<'x' | 'y' | 'z'>): void {
    const { values } = this;
    values[position] = place.x;
    values[position + 1] = place.y;
    values[position + 2] = place.z;
    values[rotation] = turn.x;
    values[rotation + 1] = turn.y;
    values[rotation + 2] = turn.z;
    values[rotation + 3] = turn.w;
    values[scale] = size.x;
    values[scale + 1] = size.y;
    values[scale + 2] = size.z;
  }

  get largestScale(): number {
    return Math.max(Math.abs(this.values[scale]), Math.abs(this.values[scale + 1]), Math.abs(this.values[scale + 2]));
  }

  get smallestScale(): number {
    return Math.min(Math.abs(this.values[scale]), Math.abs(this.values[scale + 1]), Math.abs(this.values[scale + 2]));
  }

  /** One part of where the rotation takes an axis. */
  axisPart(axis: number, part: number): number {
    const q = this.values;
    const w = q[rotation + 3];
    const product = 2 * q[rotation + axis] * q[rotation + part];
    if (axis === part) return product + 2 * w * w - 1;
    return product + 2 * w * q[rotation + 3 - axis - part] * (part === (axis + 1) % 3 ? 1 : -1);
  }

  copy(other: Pose): this {
    const { values } = this;
    for (let i = 0; i < poseWords; i++) values[i] = other.values[i];
    return this;
  }

  equals(other: Pose): boolean {
    for (let i = 0; i < this.values.length; i++) if (this.values[i] !== other.values[i]) return false;
    return true;
  }

  distanceTo({ values: other }: Pose): number {
    const own = this.values;
    return Math.sqrt((own[0] - other[0]) ** 2 + (own[1] - other[1]) ** 2 + (own[2] - other[2]) ** 2);
  }

  /** Takes a pose given inside `parent` out to the parent's own space. */
  applyParent({ values: parent }: Pose): this {
    const own = this.values;
    const qx = parent[3],
      qy = parent[4],
      qz = parent[5],
      qw = parent[6];
    const x = own[0] * parent[7],
      y = own[1] * parent[8],
      z = own[2] * parent[9];
    const tx = 2 * (qy * z - qz * y),
      ty = 2 * (qz * x - qx * z),
      tz = 2 * (qx * y - qy * x);
    own[0] = parent[0] + x + qw * tx + qy * tz - qz * ty;
    own[1] = parent[1] + y + qw * ty + qz * tx - qx * tz;
    own[2] = parent[2] + z + qw * tz + qx * ty - qy * tx;
    const rx = own[3],
      ry = own[4],
      rz = own[5],
      rw = own[6];
    own[3] = qw * rx + qx * rw + qy * rz - qz * ry;
    own[4] = qw * ry + qy * rw + qz * rx - qx * rz;
    own[5] = qw * rz + qz * rw + qx * ry - qy * rx;
    own[6] = qw * rw - qx * rx - qy * ry - qz * rz;
    for (let i = scale; i < scale + 3; i++) own[i] *= parent[i];
    return this;
  }

  takeScale(other: Pose): this {
    for (let i = scale; i < scale + 3; i++) this.values[i] = other.values[i];
    return this;
  }

  scaleBy(factor: number): this {
    for (let i = scale; i < scale + 3; i++) this.values[i] *= factor;
    return this;
  }

  /** The same place and turn, in a space whose Z runs the other way. */
  mirror(): this {
    const { values } = this;
    values[position + 2] = 0 - values[position + 2];
    values[rotation] = 0 - values[rotation];
    values[rotation + 1] = 0 - values[rotation + 1];
    return this;
  }

  /** Mirrors what lies inside it. */
  flipZ(): this {
    this.values[scale + 2] *= -1;
    return this;
  }

  /** A quaternion and its negative are one rotation. This picks the one from which blending takes the short way. */
  alignWith({ values: other }: Pose): this {
    let dot = 0;
    for (let i = rotation; i < scale; i++) dot += this.values[i] * other[i];
    if (dot < 0) for (let i = rotation; i < scale; i++) this.values[i] *= -1;
    return this;
  }

  blend(from: Pose, to: Pose, share: number): this {
    const own = this.copy(from).alignWith(to).values;
    if (from.equals(to)) return this;
    let squares = 0;
    for (let i = 0; i < own.length; i++) own[i] += (to.values[i] - own[i]) * share;
    for (let i = rotation; i < scale; i++) squares += own[i] ** 2;
    for (let i = rotation; i < scale; i++) own[i] /= Math.sqrt(squares);
    return this;
  }
}

/** Never changed. */
export const unmoved = new Pose();
