import { ceil, exp2, fract, log2, round } from '../../language/math';
import { float, type Float } from '../../language/scalars';
import { vec2, type Vec2 } from '../../language/vectors';
import type { Formula } from '../shading';

export interface Sheet {
  readonly tiles: Vec2;
  /** The last mip level whose texels end where tiles do, and the last one to use. */
  readonly levels: Vec2;
  /** Where frames are blended: 1 if the animation runs through every row, and 1 if its last frame leads to its first. */
  readonly run?: { readonly isWhole: Float; readonly loops: Float };
}

/** The tiles that show, by column and row from the bottom left: the frame's own, and the next if they are blended. */
export function shownTiles({ tiles, run }: Sheet, place: Vec2): Vec2[] {
  const tile = place.map(round);
  if (!run) return [tile];
  const isWhole = run.isWhole.greater(0);
  const atEnd = run.loops.greater(0).select(vec2(0, isWhole.select(tiles.y.sub(1), tile.y)), tile);
  const atRowEnd = isWhole.and(tile.y.greater(0)).select(vec2(0, tile.y.sub(1)), atEnd);
  return [
    tile,
    tile.x
      .add(1)
      .less(tiles.x)
      .select(tile.add(vec2(1, 0)), atRowEnd),
  ];
}

/** Keeps far enough inside the tile that no mip level reaches its neighbours. */
export const flipbookFormula: Formula<Sheet> = {
  coordinates(sheet, shading) {
    const { tiles, levels } = sheet;
    const frame = shading.interpolate(shading.vertex.parts.tile.xyz);
    shading.readSprite = (sprite, point) => {
      const texels = sprite.size().div(tiles);
      const [x, y] = shading.slopes(point).map((slope) => slope.mul(texels).length());
      const level = log2(x.max(y).max(1)).min(levels.y);
      const reach = exp2(ceil(level)).mul(level.greater(levels.x).select(float(2), float(0.5)));
      const margin = texels.map((side) => reach.div(side).min(0.5));
      // A point that has been moved repeats within its tile.
      const within = (point === shading.texturePoint ? point : point.map(fract))
        .max(margin)
        .min(vec2(1, 1).sub(margin));
      const [own, next] = shownTiles(sheet, frame.xy).map((tile) =>
        sprite.sampleLevel(tile.add(within).div(tiles), level),
      );
      return next ? own.lerp(next, frame.z) : own;
    };
  },
};
