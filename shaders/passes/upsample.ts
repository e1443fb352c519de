import { Struct, onlyWhere, repeat } from '../language/kernel';
import { round } from '../language/math';
import { float, type Float, int } from '../language/scalars';
import { Texture } from '../language/shader/inputs';
import { broadcast, vec2, type Vec2, vec4, type Vec4 } from '../language/vectors';
import { depthBuffer, metresAt } from './depth';
import type { ScreenFormula } from './screen';

const [layer, smallDepth] = [new Texture('layer'), new Texture('smallDepth')];

/** 1 / depth, which changes evenly across a plane. */
function closeness(pixel: Vec2): Float {
  return float(1).div(metresAt(pixel.max(0).min(depthBuffer.size().sub(1))));
}

/** Only some texels count here, so it reaches further to keep the result smooth. */
function besideSilhouette(screenPoint: Vec2, apartAt: (depth: Float) => Float): Vec4 {
  const size = layer.size();
  const point = screenPoint.mul(size).sub(0.5);
  const first = point.map(round).sub(1);
  const empty = new Struct({ sum: vec4(broadcast(0), 0), weights: float(0) });
  const { sum, weights } = repeat(int(9), empty, ({ parts }, i) => {
    const row = i.toFloat().mul(0.34).floor();
    const texel = first.add(vec2(i.toFloat().sub(row.mul(3)), row));
    const within = texel.max(0).min(size.sub(1));
    const apart = apartAt(smallDepth.load(within).x).min(100);
    const nearness = vec2(1.501, 1.501).sub(point.sub(texel).abs());
    const weight = nearness.x.mul(nearness.y).div(apart.mul(apart).mul(apart).mul(apart).add(1));
    return new Struct({ sum: parts.sum.add(layer.load(within).mul(weight)), weights: parts.weights.add(weight) });
  }).parts;
  return sum.div(weights);
}

/**
 * Bilinear, except that a texel on another surface than this pixel's hardly counts. The layer holds premultiplied colour
 * and 1 − transmittance, so blending gives colour + scene × transmittance.
 */
export const upsample: ScreenFormula = (point) => {
  const depths = smallDepth.gather(point);
  const isUneven = depths.sub(depths.x).abs().largest().greater(depths.x.mul(0.02));
  // Nearly every pixel is far from any silhouette, and one filtered read serves it.
  return onlyWhere(isUneven, layer.sampleLevel(point, 0), (filtered) => {
    const pixel = point.mul(depthBuffer.size());
    const own = closeness(pixel);
    // A floor seen at a slant changes depth quickly, and is one surface all the same. The steeper side may be a silhouette.
    const change = (step: Vec2): Float => closeness(pixel.add(step)).sub(own).abs();
    const slope = vec2(change(vec2(1, 0)).min(change(vec2(-1, 0))), change(vec2(0, 1)).min(change(vec2(0, -1))));
    const tolerance = own.mul(0.02).add(slope.dot(depthBuffer.size().div(layer.size())).mul(1.5).min(own.mul(0.5)));
    const apartAt = (depth: Float): Float => float(1).div(depth).sub(own).abs().div(tolerance);
    return onlyWhere(depths.map(apartAt).largest().greater(1), filtered, () => besideSilhouette(point, apartAt));
  });
};
