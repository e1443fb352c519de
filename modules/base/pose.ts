/** With its rotation in degrees. */
type Transform = Readonly<Record<'position' | 'rotation' | 'scale', readonly number[]>>;

import { identity, inverseRows, lengthOf, type Matrix3, matrixFrom, nearestTurn, times, transposed } from './matrix3';

type Parts<Name extends string> = Readonly<Record<Name, number>>;

const position = 0;
const rotation = 3;
const scale = 7;
const poseWords = 10;

/** Axes that are this close to square are taken as square, since matrices come in 32-bit floats. */
const leastSkew = 1e-6;

const reflected = (m: Matrix3, signs: number[]): Matrix3 =>
  matrixFrom((axis, part) => m[3 * axis + part] * signs[axis] * signs[part]);
const between = (from: Matrix3, to: Matrix3, share: number): Matrix3 =>
  from.map((value, i) => value + (to[i] - value) * share);

/** Scratch: the unit axes of a matrix. */
const units = Array<number>(9).fill(0);
const unitsDot = (a: number, b: number): number =>
  units[a] * units[b] + units[a + 1] * units[b + 1] + units[a + 2] * units[b + 2];

/**
 * Position, rotation as a quaternion, and scale, laid out as kernels read them. Changed in place, to spare garbage.
 * A point is scaled, skewed, turned and then moved. The signs of the scale mirror it.
 */
export class Pose {
  readonly values = Float64Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1);
  /** Unit axes that are not square to each other, as a turn under an uneven scale leaves them. */
  skew: Matrix3 | undefined = undefined;

  /** Set on one that will not change again, and neither turns nor scales. */
  onlyShifts = false;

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
    this.skew = undefined;
  }

  /** From 16 numbers, axis by axis. Any mirror becomes one along X. */
  setMatrix(m: ArrayLike<number>): this {
    const { values } = this;
    const determinant =
      m[0] * (m[5] * m[10] - m[6] * m[9]) + m[1] * (m[6] * m[8] - m[4] * m[10]) + m[2] * (m[4] * m[9] - m[5] * m[8]);
    for (let axis = 0; axis < 3; axis++) {
      const length = Math.sqrt(m[4 * axis] ** 2 + m[4 * axis + 1] ** 2 + m[4 * axis + 2] ** 2);
      const size = (values[scale + axis] = axis === 0 && determinant < 0 ? -length : length);
      for (let part = 0; part < 3; part++) units[3 * axis + part] = size && m[4 * axis + part] / size;
      values[position + axis] = m[12 + axis];
    }
    this.skew = undefined;
    const lean = Math.max(Math.abs(unitsDot(0, 3)), Math.abs(unitsDot(0, 6)), Math.abs(unitsDot(3, 6)));
    if (lean < leastSkew && determinant !== 0) return this.setTurn(units);
    const turn = nearestTurn(matrixFrom((axis, part) => m[4 * axis + part] * this.sign(axis)));
    return this.setTurn(turn).stretch(times(transposed(turn), units));
  }

  /** As `setMatrix` takes it. */
  matrix(): number[] {
    const axes = this.unitAxes();
    const scaled = (axis: number): number[] =>
      axes.slice(3 * axis, 3 * axis + 3).map((part) => part * this.values[scale + axis]);
    return [...scaled(0), 0, ...scaled(1), 0, ...scaled(2), 0, ...this.values.subarray(0, 3), 1];
  }

  /** Skewed and turned, but neither scaled nor mirrored. */
  unitAxes(): Matrix3 {
    return times(this.turn(), this.skew ?? identity);
  }

  /** −1 along a mirrored axis, and otherwise 1. */
  sign(axis: number): number {
    return this.values[scale + axis] < 0 ? -1 : 1;
  }

  mirrorsLike(other: Pose): boolean {
    return this.sign(0) === other.sign(0) && this.sign(1) === other.sign(1) && this.sign(2) === other.sign(2);
  }

  /** It lengthens nothing by more than this, and shortens nothing below `smallestScale`. */
  get largestScale(): number {
    const { values, skew } = this;
    return (
      Math.max(Math.abs(values[scale]), Math.abs(values[scale + 1]), Math.abs(values[scale + 2])) *
      (skew ? Math.sqrt(3) : 1)
    );
  }

  get smallestScale(): number {
    const { values, skew } = this;
    const least = Math.min(Math.abs(values[scale]), Math.abs(values[scale + 1]), Math.abs(values[scale + 2]));
    return skew ? least / Math.hypot(...inverseRows(skew)) : least;
  }

  /** One part of where the rotation takes an axis. */
  axisPart(axis: number, part: number): number {
    return this.turn()[3 * axis + part];
  }

  /** Where the rotation takes each axis, as nine numbers. */
  writeTurn<T extends Float64Array | number[]>(into: T, at: number): T {
    const { values } = this;
    const x = values[3],
      y = values[4],
      z = values[5],
      w = values[6];
    into[at] = 2 * x * x + 2 * w * w - 1;
    into[at + 1] = 2 * x * y + 2 * w * z;
    into[at + 2] = 2 * x * z - 2 * w * y;
    into[at + 3] = 2 * x * y - 2 * w * z;
    into[at + 4] = 2 * y * y + 2 * w * w - 1;
    into[at + 5] = 2 * y * z + 2 * w * x;
    into[at + 6] = 2 * x * z + 2 * w * y;
    into[at + 7] = 2 * y * z - 2 * w * x;
    into[at + 8] = 2 * z * z + 2 * w * w - 1;
    return into;
  }

  copy(other: Pose): this {
    const { values } = this;
    const from = other.values;
    // V8 does not unroll a loop, and this runs several times for each system in a frame.
    values[9] = from[9];
    values[8] = from[8];
    values[7] = from[7];
    values[6] = from[6];
    values[5] = from[5];
    values[4] = from[4];
    values[3] = from[3];
    values[2] = from[2];
    values[1] = from[1];
    values[0] = from[0];
    this.skew = other.skew;
    return this;
  }

  equals(other: Pose): boolean {
    return this.liesAt(other) && this.isShiftOf(other);
  }

  liesAt({ values: other }: Pose): boolean {
    const own = this.values;
    return own[0] === other[0] && own[1] === other[1] && own[2] === other[2];
  }

  /** Whether they differ in their position at most. */
  isShiftOf(other: Pose): boolean {
    for (let i = rotation; i < poseWords; i++) if (this.values[i] !== other.values[i]) return false;
    return this.skew === other.skew || !!this.skew?.every((value, i) => value === other.skew?.[i]);
  }

  distanceTo({ values: other }: Pose): number {
    const own = this.values;
    return Math.sqrt((own[0] - other[0]) ** 2 + (own[1] - other[1]) ** 2 + (own[2] - other[2]) ** 2);
  }

  /** Takes a point given inside it out to its own space, in place. */
  transformPoint(point: Float64Array): void {
    const { values, skew } = this;
    const qx = values[3],
      qy = values[4],
      qz = values[5],
      qw = values[6];
    let x = point[0] * values[7],
      y = point[1] * values[8],
      z = point[2] * values[9];
    if (skew)
      [x, y, z] = [
        skew[0] * x + skew[3] * y + skew[6] * z,
        skew[1] * x + skew[4] * y + skew[7] * z,
        skew[2] * x + skew[5] * y + skew[8] * z,
      ];
    const tx = 2 * (qy * z - qz * y),
      ty = 2 * (qz * x - qx * z),
      tz = 2 * (qx * y - qy * x);
    point[0] = values[0] + x + qw * tx + qy * tz - qz * ty;
    point[1] = values[1] + y + qw * ty + qz * tx - qx * tz;
    point[2] = values[2] + z + qw * tz + qx * ty - qy * tx;
  }

  /** Takes a pose given inside `parent` out to the parent's own space, as the product of their matrices would. */
  applyParent(parent: Pose): this {
    const own = this.values;
    const outer = parent.values;
    parent.transformPoint(own);
    if (outer[7] < 0 || outer[8] < 0 || outer[9] < 0) this.reflect(parent.sign(0), parent.sign(1), parent.sign(2));
    const size = Math.abs(outer[7]);
    if (parent.skew || Math.abs(Math.abs(outer[8]) - size) + Math.abs(Math.abs(outer[9]) - size) > leastSkew * size) {
      this.stretchBy(parent);
      for (let axis = 0; axis < 3; axis++) own[scale + axis] *= parent.sign(axis);
    } else for (let i = scale; i < scale + 3; i++) own[i] *= outer[i];
    const qx = outer[3],
      qy = outer[4],
      qz = outer[5],
      qw = outer[6];
    const rx = own[3],
      ry = own[4],
      rz = own[5],
      rw = own[6];
    own[3] = qw * rx + qx * rw + qy * rz - qz * ry;
    own[4] = qw * ry + qy * rw + qz * rx - qx * rz;
    own[5] = qw * rz + qz * rw + qx * ry - qy * rx;
    own[6] = qw * rw - qx * rx - qy * ry - qz * rz;
    return this;
  }

  /** With its mirror and its skew. No turn leads from one mirror to another, so then it takes the turn as well. */
  takeScale(other: Pose): this {
    for (let i = this.mirrorsLike(other) ? scale : rotation; i < poseWords; i++) this.values[i] = other.values[i];
    this.skew = other.skew;
    return this;
  }

  /** Takes the size of another's scale, with no skew, and stays mirrored as it is. */
  resize(other: Pose): this {
    for (let i = 0; i < 3; i++) this.values[scale + i] = this.sign(i) * Math.abs(other.values[scale + i]);
    this.skew = undefined;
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
    return this.reflect(1, 1, -1);
  }

  /** Its turn and skew as they are seen in a space whose axes are multiplied by these signs. */
  reflect(x: number, y: number, z: number): this {
    const { values, skew } = this;
    // Adding 0 leaves no −0.
    values[rotation] = values[rotation] * y * z + 0;
    values[rotation + 1] = values[rotation + 1] * x * z + 0;
    values[rotation + 2] = values[rotation + 2] * x * y + 0;
    if (skew) this.skew = reflected(skew, [x, y, z]);
    return this;
  }

  /** Mirrors what lies inside it. */
  flipZ(): this {
    this.values[scale + 2] *= -1;
    return this;
  }

  /** A quaternion and its negative are one rotation. This picks the one from which blending takes the short way. */
  alignWith(other: Pose): this {
    if (!this.isAlignedWith(other)) for (let i = rotation; i < scale; i++) this.values[i] *= -1;
    return this;
  }

  isAlignedWith({ values: other }: Pose): boolean {
    const own = this.values;
    return !(own[3] * other[3] + own[4] * other[4] + own[5] * other[5] + own[6] * other[6] < 0);
  }

  blend(from: Pose, to: Pose, share: number): this {
    const own = this.copy(from).alignWith(to).values;
    if (from.equals(to)) return this;
    if (!from.mirrorsLike(to)) this.takeScale(to);
    else if (from.skew ?? to.skew) this.skew = between(from.skew ?? identity, to.skew ?? identity, share);
    let squares = 0;
    for (let i = 0; i < own.length; i++) own[i] += (to.values[i] - own[i]) * share;
    for (let i = rotation; i < scale; i++) squares += own[i] ** 2;
    for (let i = rotation; i < scale; i++) own[i] /= Math.sqrt(squares);
    return this;
  }

  private turn(): Matrix3 {
    return this.writeTurn([...identity], 0);
  }

  /** The quaternion is worked out from its largest part, which keeps its precision. */
  private setTurn(m: Matrix3): this {
    const { values } = this;
    const trace = m[0] + m[4] + m[8];
    const i = m[0] >= m[4] && m[0] >= m[8] ? 0 : m[4] >= m[8] ? 1 : 2;
    const j = (i + 1) % 3,
      k = (i + 2) % 3;
    const isSmall = trace >= m[4 * i];
    const skewed = m[3 * j + k] - m[3 * k + j];
    values[rotation + i] = isSmall ? skewed : 1 + 2 * m[4 * i] - trace;
    values[rotation + j] = isSmall ? m[3 * k + i] - m[3 * i + k] : m[3 * i + j] + m[3 * j + i];
    values[rotation + k] = isSmall ? m[3 * i + j] - m[3 * j + i] : m[3 * i + k] + m[3 * k + i];
    values[rotation + 3] = isSmall ? 1 + trace : skewed;
    const length = Math.sqrt(values[3] ** 2 + values[4] ** 2 + values[5] ** 2 + values[6] ** 2);
    for (let at = rotation; at < scale; at++) values[at] /= length;
    return this;
  }

  /** Moves a parent's uneven scale and skew inside its own turn. */
  private stretchBy({ values, skew = identity }: Pose): void {
    if (skew === identity && !this.skew && Math.abs(this.values[rotation + 3]) === 1) {
      for (let i = scale; i < scale + 3; i++) this.values[i] *= Math.abs(values[i]);
      return;
    }
    const turn = this.turn();
    const outer = matrixFrom((axis, part) => skew[3 * axis + part] * Math.abs(values[scale + axis]));
    this.stretch(times(times(transposed(turn), times(outer, turn)), this.skew ?? identity));
  }

  /** The lengths of the axes multiply the scale, and their directions become the skew. */
  private stretch(axes: Matrix3): this {
    const lengths = [lengthOf(axes, 0), lengthOf(axes, 1), lengthOf(axes, 2)];
    const flat = 1e-12 * Math.max(lengths[0], lengths[1], lengths[2]);
    const skew = matrixFrom((axis, part) =>
      lengths[axis] > flat ? axes[3 * axis + part] / lengths[axis] : Number(axis === part),
    );
    lengths.forEach((length, axis) => (this.values[scale + axis] *= length));
    this.skew = skew.some((value, i) => Math.abs(value - identity[i]) > leastSkew) ? skew : undefined;
    return this;
  }
}

/** Never changed. */
export const unmoved = new Pose();
