import type { Matrix } from '@babylonjs/core/Maths/math.vector.js';

/** In the scene's space. */
export interface Sphere {
  x: number;
  y: number;
  z: number;
  radius: number;
}

const side = 32;

/** A coarse map of the parts of the screen that some things may cover: a bit for each cell. */
export class ScreenCells {
  private readonly rows = new Int32Array(side);

  clear(): this {
    this.rows.fill(0);
    return this;
  }

  /** `toClip` is the view and the projection in one. */
  add(sphere: Sphere, toClip: Matrix): this {
    const { m } = toClip;
    const nearest = extreme(sphere, m, 3, -1);
    if (!(nearest > 0)) return (this.rows.fill(-1), this);
    const furthest = extreme(sphere, m, 3, 1);
    const left = cellAt(extreme(sphere, m, 0, -1), nearest, furthest, -1);
    const right = cellAt(extreme(sphere, m, 0, 1), nearest, furthest, 1);
    const top = cellAt(extreme(sphere, m, 1, 1), nearest, furthest, 1);
    const bits = (-1 << left) & (-1 >>> (side - 1 - right));
    for (let row = cellAt(extreme(sphere, m, 1, -1), nearest, furthest, -1); row <= top; row++) this.rows[row] |= bits;
    return this;
  }

  overlaps(other: ScreenCells): boolean {
    for (let row = 0; row < side; row++) if (this.rows[row] & other.rows[row]) return true;
    return false;
  }
}

/** The least or the greatest that one clip coordinate gets within a sphere. */
function extreme({ x, y, z, radius }: Sphere, m: ArrayLike<number>, axis: number, sign: number): number {
  const gain = Math.sqrt(m[axis] ** 2 + m[4 + axis] ** 2 + m[8 + axis] ** 2);
  return m[axis] * x + m[4 + axis] * y + m[8 + axis] * z + m[12 + axis] + sign * radius * gain;
}

function cellAt(clip: number, nearest: number, furthest: number, sign: number): number {
  const place = clip / (clip * sign > 0 ? nearest : furthest);
  return Math.min(Math.max(Math.floor(((place + 1) * side) / 2), 0), side - 1);
}
