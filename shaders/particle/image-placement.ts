/** Where a layer's image is read. */
import { cos, pingPong, sin, turnsPerDegree } from '../language/math';
import { type Bool, float, type Float } from '../language/scalars';
import { changeWhere } from '../language/shader/branch';
import type { Texture } from '../language/shader/inputs';
import { vec2, type Vec2, type Vec4 } from '../language/vectors';
import { type Look, numberOf } from './looks';
import type { Shading } from './shading';

export interface ImagePlacement {
  readonly tiling: Vec2;
  readonly offset: Vec2;
  readonly scrolled: Vec2;
  readonly uv: Record<'offsetX' | 'offsetY' | 'scaleX' | 'scaleY' | 'rotation', Look>;
  /** These two say which of `uv` are in use. */
  readonly shifts: Bool;
  readonly turns: Bool;
  readonly flows: Bool;
  readonly mirrors: Bool;
  readonly clampsX: Bool;
  readonly clampsY: Bool;
  /** The image's width and height. */
  readonly texels: Vec2;
}

/** Before wrapping. Scrolling comes after the scale, or a change of scale would race through all that has scrolled by. */
export function placedPoint(placement: ImagePlacement, shading: Shading): Vec2 {
  const { tiling, offset, scrolled, uv } = placement;
  const own = (name: keyof typeof uv): Float => numberOf(uv[name], shading);
  const at = { point: shading.texturePoint.mul(tiling).add(offset) };
  changeWhere(placement.turns, [at], () => {
    const { x, y } = at.point.sub(0.5).mul(vec2(own('scaleX'), own('scaleY')));
    const turns = own('rotation').mul(turnsPerDegree);
    at.point = vec2(x, y)
      .mul(cos(turns))
      .add(vec2(y.neg(), x).mul(sin(turns)))
      .add(0.5);
  });
  changeWhere(placement.shifts, [at], () => (at.point = at.point.add(vec2(own('offsetX'), own('offsetY')))));
  return at.point.add(scrolled).add(placement.flows.select(shading.flow, vec2(0, 0)));
}

/** Keeps half a texel inside each edge that does not repeat. */
export function wrappedPoint({ mirrors, clampsX, clampsY, texels }: ImagePlacement, point: Vec2): Vec2 {
  const margin = texels.map((side) => float(0.5).div(side));
  const inside = mirrors.select(point.map(pingPong), point).max(margin).min(vec2(1, 1).sub(margin));
  return vec2(clampsX.select(inside.x, point.x), clampsY.select(inside.y, point.y));
}

/**
 * A layer's sampler always repeats, so that materials which wrap one image differently still share a draw. Near an edge
 * that does not repeat, the filter narrows until it cannot reach round to the other side. So a black edge stays black.
 */
export function readLayer(image: Texture, placement: ImagePlacement, shading: Shading): Vec4 {
  const { texels, clampsX, clampsY } = placement;
  const placed = placedPoint(placement, shading);
  const point = wrappedPoint(placement, placed);
  const [x, y] = shading.slopes(placed).map((slope) => slope.mul(shading.slopeScale));
  // Half a texel of the coarser mip level is at most what the pixel covers.
  const covered = x.mul(texels).length().max(y.mul(texels).length()).max(1e-6);
  const room = point.min(vec2(1, 1).sub(point)).mul(texels).div(covered).min(1);
  const share = clampsX.select(room.x, float(1)).min(clampsY.select(room.y, float(1)));
  return image.call('sampleSloped', 4, point, x.mul(share), y.mul(share));
}

/** An image that holds data, and a 1 for the channel to read. */
export interface DataLayer {
  readonly image: Texture;
  readonly placement: ImagePlacement;
  readonly channel: Vec4;
}

/** Takes away from the texel's alpha. An opaque material is cut by it, and does not dither. */
export function cut(shading: Shading, share: Float): void {
  shading.opacity = shading.opacity.mul(share);
  shading.fade = shading.fade.mul(share);
}
