import { round, sign } from '../../language/math';
import { float, type Float, int, type Int } from '../../language/scalars';
import type { Table } from '../../language/shader/inputs';
import { vec2, type Vec2, type Vec3 } from '../../language/vectors';
import { perspective, projected, projection, sightThrough, viewport } from '../scene';
import type { Formula } from '../shading';
import { type Sheet, tileAfter } from '../sheet';

/** Frames that are this many apart share an outline. It is a power of two. */
export const mostOutlines = 64;

export interface Values {
  /** Of one frame. */
  readonly texels: Vec2;
  /** How many pixels' worth a texel's colour can spread. */
  readonly filterReach: Float;
  /** Two rows a frame: how far it reaches right, up, left and down, and along the diagonal after each of those. */
  readonly outlines: Table;
  readonly sheet?: Sheet;
}

/**
 * How far filtering can spread a texel, as a share of the quad. It goes by the most texels that one pixel may cover,
 * which is at the quad's far end, and more if it is seen at a slant.
 */
function filterSpread({ texels, filterReach }: Values, center: Vec3, across: Vec3, up: Vec3): Vec2 {
  const sides = vec2(across.length(), up.length());
  const half = perspective.mul(0.5);
  const farthest = projected(center)
    .w.abs()
    .add(half.mul(across.z.abs().add(up.z.abs())));
  const pixel = vec2(projection[0].x, projection[1].y)
    .mul(viewport.xy)
    .map((scale) => farthest.mul(2).div(scale.abs()));
  const facing = across.cross(up);
  const nearness = half.mul(sides.length()).div(center.length().max(1e-6)).add(1);
  const slant = nearness
    .mul(facing.xy.length())
    .div(facing.dot(sightThrough(center)).abs().max(1e-12))
    .add(1);
  const covered = pixel
    .largest()
    .mul(slant)
    .mul(texels.div(sides.max(1e-9)).largest());
  return texels.map((side) => filterReach.mul(covered.max(0.5)).div(side).min(1));
}

/** Where the outlines of the frames that show begin. */
function firstRowsOf(sheet: Sheet, place: Vec2): Int[] {
  const tile = place.map(round);
  return [tile, sheet.blendsFrames.select(tileAfter(sheet, tile), tile)].map(({ x, y }) =>
    y
      .mul(sheet.tiles.x)
      .add(x)
      .toInt()
      .and(mostOutlines - 1)
      .mul(2),
  );
}

/** Moves a corner of the octagon to one end of the cut across it: by its Z, the first or the second, anticlockwise. */
export const cropFormula: Formula<Values> = {
  placed(values, { position, parts, isWhole }, corner) {
    const { center, across, up } = corner;
    if (isWhole || !center || !across || !up) return;
    const { sheet, outlines } = values;
    const firstRows = sheet ? firstRowsOf(sheet, parts.tile.xy) : [int(0)];
    const [sides, diagonals] = [0, 1].map((row) =>
      firstRows.map((first) => outlines(first.add(row))).reduce((a, b) => a.max(b)),
    );
    const [isRight, isUp] = position.xy.parts.map((part) => part.greater(0));
    const diagonal = isUp.select(isRight.select(diagonals.x, diagonals.y), isRight.select(diagonals.w, diagonals.z));
    const isOnUpright = position.x.mul(position.y).mul(float(0.5).sub(position.z)).greater(0);
    const spread = filterSpread(values, center, across, up);
    const reach = vec2(isRight.select(sides.x, sides.z), isUp.select(sides.y, sides.w)).add(spread).min(0.5);
    const empty = reach.x.add(reach.y).sub(diagonal).sub(spread.x).sub(spread.y);
    // A cut of a few pixels would leave a sliver, whose rounded corners could choose the wrong mip level.
    const cut = empty.greater(spread.largest()).select(empty, float(0));
    const { x, y } = reach.sub(isOnUpright.select(vec2(0, cut), vec2(cut, 0))).mul(position.xy.map(sign));
    const moved = vec2(x, y)
      .sub(position.xy)
      .mul(float(1).sub(corner.flatness ?? 0));
    corner.point = center.add(across.mul(x)).add(up.mul(y));
    corner.normal = corner.normal.add(across.unit().mul(moved.x).add(up.unit().mul(moved.y)).mul(2));
    corner.texturePoint = vec2(x, y).add(0.5);
  },
};
