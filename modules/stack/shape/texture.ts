/** Tints and clips a newborn by the pixels in the table. */
import type { Address } from '../../../shaders/language/kernel';
import { fract } from '../../../shaders/language/math';
import type { Float, Int } from '../../../shaders/language/scalars';
import { broadcast, type Vec3, vec4, Vec4 } from '../../../shaders/language/vectors';
import type { Newborn } from '../module';
import type { ShapeInputs } from './fields';
import { header } from './table-layout';

const channels = { red: 0, green: 1, blue: 2, alpha: 3 };

/** Repeats, but a coordinate that rounding has put just past an edge stays at that edge. */
function wrapped(coordinate: Float): Float {
  return coordinate.sub(0.5).abs().atMost(0.5001).select(coordinate, fract(coordinate));
}

/** From 0 to 255, so that equal pixels blend to exactly their value. */
function levelsAt(table: Address, uv: Vec3, isBilinear: boolean): Vec4 {
  const [width, height] = [table.int(header.width), table.int(header.height)];
  const within = (place: Float, size: Int): Int => place.toInt().max(0).min(size.sub(1));
  const texel = (x: Float, y: Float): Vec4 => {
    const word = table.plus(table.int(header.texels).add(within(y, height).mul(width)).add(within(x, width))).int();
    return new Vec4(
      [word, word.shiftRight(8), word.shiftRight(16), word.shiftRight(24)].map((byte) => byte.and(255).toFloat()),
    );
  };
  const [x, y] = [wrapped(uv.x).mul(width.toFloat()), wrapped(uv.y).mul(height.toFloat())];
  if (!isBilinear) return texel(x, y);
  const [left, bottom] = [x.sub(0.5), y.sub(0.5)];
  const row = (at: Float): Vec4 => texel(left.floor(), at).lerp(texel(left.floor().add(1), at), fract(left));
  return row(bottom.floor()).lerp(row(bottom.floor().add(1)), fract(bottom));
}

export function applyTexture(shape: ShapeInputs, table: Address, uv: Vec3, newborn: Newborn): void {
  const levels = levelsAt(table, uv, shape.textureBilinearFiltering);
  const { xyz, w } = levels.mul(1 / 255);
  const tint = vec4(
    shape.textureColorAffectsParticles ? xyz : broadcast(1),
    shape.textureAlphaAffectsParticles ? w : 1,
  );
  const isKept = levels.parts[channels[shape.textureClipChannel]].atLeast(shape.textureClipThreshold.mul(255));
  newborn.color = newborn.color.mul(tint);
  newborn.alive = newborn.alive.and(isKept);
}
