/** A place or a direction in an outline. It is never changed. */
export class Point {
  constructor(
    readonly x = 0,
    readonly y = 0,
    readonly z = 0,
  ) {}

  add({ x, y, z }: Point): Point {
    return new Point(this.x + x, this.y + y, this.z + z);
  }
  subtract(other: Point): Point {
    return this.add(other.scale(-1));
  }
  scale(factor: number): Point {
    return new Point(this.x * factor, this.y * factor, this.z * factor);
  }
  multiply({ x, y, z }: Point): Point {
    return new Point(this.x * x, this.y * y, this.z * z);
  }
  cross({ x, y, z }: Point): Point {
    return new Point(this.y * z - this.z * y, this.z * x - this.x * z, this.x * y - this.y * x);
  }
  normalize(): Point {
    return this.scale(1 / (Math.hypot(this.x, this.y, this.z) || 1));
  }
}

export const origin = new Point();
export const ones = new Point(1, 1, 1);
