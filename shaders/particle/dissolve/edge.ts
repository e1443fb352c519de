/** What particles, meshes and the host all dissolve by. A point's time is when it vanishes, from 0 to 1. */
import { lerp, smoothstep } from '../../language/math';
import { type Bool, float, type Float } from '../../language/scalars';
import type { Vec3, Vec4 } from '../../language/vectors';

/** Colours are linear, and their alpha is how much of them shows. */
export interface Edge {
  readonly edgeWidth: Float;
  readonly glowWidth: Float;
  readonly edgeColor: Vec4;
  readonly glowColor: Vec4;
}

/** A mix of two even spreads crowds its middle, as a trapezium. That shape's integral spreads it evenly again. */
export function evenedMix(shape: Float, noise: Float, strength: Float): Float {
  const mixed = lerp(shape, noise, strength);
  const narrow = strength.min(float(1).sub(strength));
  const fromEnd = mixed.min(float(1).sub(mixed));
  const area = fromEnd
    .less(narrow)
    .select(fromEnd.mul(fromEnd).div(narrow.mul(2).max(1e-9)), fromEnd.sub(narrow.mul(0.5)));
  const share = area.div(float(1).sub(narrow));
  return mixed.less(0.5).select(share, float(1).sub(share));
}

/** At amount 1 a time of exactly 1 goes too. */
export function isDissolved(time: Float, amount: Float): Bool {
  return amount.atLeast(1).or(time.less(amount));
}

/** A band opens as the amount leaves 0, so a whole object shows none. */
export function openedWidth(amount: Float, width: Float): Float {
  return width.min(amount.mul(4));
}

/** 1 at the cut and behind it, and 0 from a width ahead. */
export function band(time: Float, amount: Float, width: Float): Float {
  const opened = openedWidth(amount, width);
  return opened.greater(0).select(float(1).sub(smoothstep(0, opened.max(1e-9), time.sub(amount))), float(0));
}

export function withEdge(base: Vec3, time: Float, amount: Float, edge: Edge): Vec3 {
  const { edgeWidth, glowWidth, edgeColor, glowColor } = edge;
  const glowing = base.lerp(glowColor.xyz, glowColor.w.mul(0.5).mul(band(time, amount, glowWidth)));
  return glowing.lerp(edgeColor.xyz, edgeColor.w.mul(band(time, amount, edgeWidth)));
}
