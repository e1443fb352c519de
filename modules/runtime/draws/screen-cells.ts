import type { Sphere } from '../camera';

const side = 32;
const [x, y, w] = [0, 1, 3];
/** The least and the greatest that each clip coordinate gets within the sphere in hand. */
const [low, high] = [new Float64Array(4), new Float64Array(4)];

/** A coarse map of the parts of the screen that some things may cover: a bit for each cell. */
export class ScreenCells {
  private readonly rows = new Int32Array(side);

  clear(): this {
    this.rows.fill(0);
    return this;
  }

  /** `toClip` is the view and the projection in one. */
  add(sphere: Sphere, toClip: Float64Array): this {
    project(sphere, toClip);
    if (!(low[w] > 0)) return (this.rows.fill(-1), this);
    const bits = (-1 << cellAt(low, x)) & (-1 >>> (side - 1 - cellAt(high, x)));
    for (let row = cellAt(low, y), top = cellAt(high, y); row <= top; row++) this.rows[row] |= bits;
    return this;
  }

  overlaps(other: ScreenCells): boolean {
    for (let row = 0; row < side; row++) if (this.rows[row] & other.rows[row]) return true;
    return false;
  }
}

function project(sphere: Sphere, m: Float64Array): void {
  for (let axis = 0; axis < 4; axis++) {
    const center = m[axis] * sphere.x + m[4 + axis] * sphere.y + m[8 + axis] * sphere.z + m[12 + axis];
    const spread = sphere.radius * Math.sqrt(m[axis] ** 2 + m[4 + axis] ** 2 + m[8 + axis] ** 2);
    low[axis] = center - spread;
    high[axis] = center + spread;
  }
}

/** Of the two depths, it divides by the one that takes the edge further out. */
function cellAt(edge: Float64Array, axis: number): number {
  const place = edge[axis] / (edge[axis] > 0 === (edge === high) ? low[w] : high[w]);
  return Math.min(Math.max(Math.floor(((place + 1) * side) / 2), 0), side - 1) | 0;
}
