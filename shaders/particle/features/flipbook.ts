import { ceil, exp2, fract, log2, round } from '../../language/math';
import { float } from '../../language/scalars';
import { changeWhere } from '../../language/shader/branch';
import { vec2, type Vec2, type Vec4 } from '../../language/vectors';
import type { Formula } from '../shading';
import { type Sheet, tileAfter } from '../sheet';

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
