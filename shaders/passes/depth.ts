/** The depth buffer of the scene's opaque things, in metres along the view axis, for any projection. */
import { repeat } from '../language/kernel';
import { ceil, exp2, fract } from '../language/math';
import { Float } from '../language/scalars';
import { native, Texture, uniform } from '../language/shader/inputs';
import { vec2, type Vec2, vec3, vec4, type Vec4 } from '../language/vectors';
import { logDepth, projection } from '../particle/scene';
import type { ScreenFormula } from './screen';

export const depthBuffer = new Texture('depthBuffer');

function inMetres(stored: Float): Float {
  const z = new Float(native('clipDepth', 1, [stored])[0]);
  const [, , ofDepth, ofOne] = projection;
  const unprojected = ofOne.z.sub(z.mul(ofOne.w)).div(z.mul(ofDepth.w).sub(ofDepth.z));
  return logDepth
    .greater(0)
    .select(exp2(stored.mul(logDepth)).sub(1), unprojected)
    .abs()
    .min(1e9);
}

export function metresAt(pixel: Vec2): Float {
  return inMetres(depthBuffer.load(pixel).x);
}

const inRed = (value: Float): Vec4 => vec4(vec3(value, 0, 0), 1);

export const eyeDepth: ScreenFormula = (point) => inRed(metresAt(point.mul(depthBuffer.size())));

/**
 * A small texel takes the depth at its centre. Across a silhouette, texels take the nearest and the farthest by turns,
 * so that every full-size pixel finds a neighbour on its own side.
 */
export const reducedDepth: ScreenFormula = (point) => {
  const [size, smallSize] = [depthBuffer.size(), uniform('smallSize').xy];
  const texel = point.mul(smallSize).floor();
  const footprint = size.div(smallSize);
  const taps = footprint.map(ceil).min(8);
  const stored = repeat(taps.y.toInt(), vec2(1, 0), (rows, y) =>
    repeat(taps.x.toInt(), rows, (range, x) => {
      const depth = depthBuffer.load(texel.add(vec2(x.toFloat(), y.toFloat()).add(0.5).div(taps)).mul(footprint)).x;
      return vec2(range.x.min(depth), range.y.max(depth));
    }),
  );
  // A reversed depth buffer stores the nearest as the greatest.
  const ends = stored.map(inMetres);
  const [nearest, farthest] = [ends.x.min(ends.y), ends.largest()];
  const extreme = fract(texel.x.add(texel.y).mul(0.5)).greater(0.25).select(farthest, nearest);
  return inRed(farthest.greater(nearest.mul(1.1)).select(extreme, metresAt(point.mul(size))));
};
