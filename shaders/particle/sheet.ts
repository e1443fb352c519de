import type { Bool } from '../language/scalars';
import { vec2, type Vec2 } from '../language/vectors';

export interface Sheet {
  readonly tiles: Vec2;
  /** Of one frame. */
  readonly texels: Vec2;
  /** The last mip level whose texels end where tiles do, and the last one to use. */
  readonly levels: Vec2;
  readonly blendsFrames: Bool;
  /** The animation runs through every row. */
  readonly isWhole: Bool;
  /** Its last frame leads to its first. */
  readonly loops: Bool;
}

/** The tile that a frame is blended with. Tiles go by column and row from the bottom left. */
export function tileAfter({ tiles, isWhole, loops }: Sheet, tile: Vec2): Vec2 {
  const atEnd = loops.select(vec2(0, isWhole.select(tiles.y.sub(1), tile.y)), tile);
  const atRowEnd = isWhole.and(tile.y.greater(0)).select(vec2(0, tile.y.sub(1)), atEnd);
  return tile.x
    .add(1)
    .less(tiles.x)
    .select(tile.add(vec2(1, 0)), atRowEnd);
}
