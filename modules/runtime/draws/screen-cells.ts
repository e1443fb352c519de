import type { Sphere } from '../camera';

const side = 32;
const [x, y, w] = [0, 1, 3];
/** The least and the greatest that each clip coordinate gets within the sphere in hand. */
const [low, high] = [new Float64Array(4), new Float64Array(4)];

/** The cells of the screen that one thing may cover: a bit for each column, in some rows. */
export class ScreenRect {
  columns = 0;
  bottom = 0;
  top = 0;

  /** `toClip` is the view and the projection in one. */
  around(sphere: Sphere, toClip: Float64Array): this {
    project(sphere, toClip);
    const isAhead = low[w] > 0;
    this.columns = isAhead ? (-1 << cellAt(low, x)) & (-1 >>> (side - 1 - cellAt(high, x))) : -1;
    this.bottom = isAhead ? cellAt(low, y) : 0;
    this.top = isAhead ? cellAt(high, y) : side - 1;
    return this;
  }
}

/** A coarse map of the parts of the screen that some things may cover. */
export class ScreenCells {
  private readonly rows = new Int32Array(side);
  private isEmpty = true;

  clear(): void {
    if (!this.isEmpty) this.rows.fill(0);
    this.isEmpty = true;
  }

  add({ columns, bottom, top }: ScreenRect): void {
    for (let row = bottom; row <= top; row++) this.rows[row] |= columns;
    this.isEmpty = false;
  }

  overlaps({ columns, bottom, top }: ScreenRect): boolean {
    for (let row = bottom; row <= top; row++) if (this.rows[row] & columns) return true;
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
