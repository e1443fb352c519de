import { srgbToLinear } from '../../language/color';
import { bisect } from '../../language/kernel';
import { saturate } from '../../language/math';
import { type Bool, float, type Float } from '../../language/scalars';
import type { Table } from '../../language/shader/inputs';
import { broadcast, vec3, vec4, type Vec4 } from '../../language/vectors';
import { cut } from '../image-placement';
import { type Look, numberOf } from '../looks';
import { brightest } from '../record';
import type { Formula } from '../shading';

export interface Values {
  /** Three rows for each straight piece: its start and the count of pieces, its first colour, and its slope. */
  readonly gradient: Table;
  /** Each particle has a mix of the two. */
  readonly other?: Table;
  readonly seed: Look;
  /** The levels at the two ends of the gradient. */
  readonly from: Look;
  readonly to: Look;
  readonly multiplies: Bool;
  readonly readsRed: Bool;
  readonly readsAlpha: Bool;
  readonly readsSeed: Bool;
}

function colorAt(table: Table, time: Float): Vec4 {
  const row = bisect(table(0).y.toInt(), (piece) => time.atLeast(table(piece.mul(3)).x)).mul(3);
  return table(row.add(1)).add(table(row.add(2)).mul(time.sub(table(row).x)));
}

export const rampFormula: Formula<Values> = {
  texel({ gradient, other, seed, from, to, multiplies, readsRed, readsAlpha, readsSeed }, shading) {
    const { texel, brightness, body } = shading;
    const share = numberOf(seed, shading);
    const light = readsRed.select(texel.x, texel.xyz.dot(vec3(0.2126, 0.7152, 0.0722))).mul(brightness);
    const start = numberOf(from, shading);
    const span = numberOf(to, shading).sub(start);
    const level = readsAlpha.select(texel.w, light).sub(start);
    const time = saturate(readsSeed.select(share, level.div(span.abs().less(1e-6).select(float(1e-6), span))));
    const color = other ? colorAt(gradient, time).lerp(colorAt(other, time), share) : colorAt(gradient, time);
    // Alpha will not cut premultiplied colour to shape later, so the empty parts of such a sprite must stay empty.
    const filled = body.max(texel.xyz.largest().mul(16)).min(float(1));
    const under = multiplies.select(texel.xyz, broadcast(filled));
    shading.texel = vec4(color.xyz.max(0).map(srgbToLinear).min(brightest).mul(under), texel.w);
    cut(shading, saturate(color.w));
  },
};
