import { ceil, exp2, fract, log2, round } from '../../language/math';
import { type Bool, float } from '../../language/scalars';
import { changeWhere } from '../../language/shader/branch';
import { vec2, type Vec2, type Vec4 } from '../../language/vectors';
import type { Formula } from '../shading';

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

/** Keeps far enough inside the tile that no mip level reaches its neighbours. */
export const flipbookFormula: Formula<Sheet> = {
  read(sheet, shading, sprite, point) {
    const { tiles, texels, levels } = sheet;
    const frame = shading.interpolate(shading.vertex.parts.tile.xyz);
    const tile = frame.xy.map(round);
    const [x, y] = shading.slopes(point).map((slope) => slope.mul(texels).length());
    const level = log2(x.max(y).max(1)).min(levels.y);
    const reach = exp2(ceil(level)).mul(level.greater(levels.x).select(float(2), float(0.5)));
    const margin = texels.map((side) => reach.div(side).min(0.5));
    // A point that has been moved repeats within its tile.
    const within = shading.isSpriteMoved.select(point.map(fract), point).max(margin).min(vec2(1, 1).sub(margin));
    const readTile = (at: Vec2): Vec4 => sprite.sampleLevel(at.add(within).div(tiles), level);
    const read = { texel: readTile(tile) };
    changeWhere(sheet.blendsFrames, [read], () => {
      read.texel = read.texel.lerp(readTile(tileAfter(sheet, tile)), frame.z);
    });
    return read.texel;
  },
};
