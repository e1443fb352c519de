import { saturate } from '../../language/math';
import { type Bool, float, type Float } from '../../language/scalars';
import type { Texture } from '../../language/shader/inputs';
import { broadcast, vec3, vec4, type Vec4 } from '../../language/vectors';
import { type Edge, evenedMix, isDissolved, withEdge } from '../dissolve/edge';
import { dissolveNoise } from '../dissolve/noise';
import { type ImagePlacement, placedPoint, readLayer } from '../image-placement';
import { type Look, numberOf } from '../looks';
import type { Formula, Shading } from '../shading';

export interface Values extends Edge {
  readonly amount: Look;
  readonly seed: Look;
  readonly softness: Float;
  readonly isSoft: Bool;
  /** Weights of the sprite's own channels, which then take the place of a noise. */
  readonly own?: Vec4;
  readonly noise?: { readonly image: Texture; readonly channel: Vec4 };
  /** With none, the noise covers the particle once. */
  readonly placement?: ImagePlacement;
  readonly noiseScale: Float;
  readonly noiseStrength: Float;
  /** A direction's shape is xy · (point − ½) + w, and a sphere's is z × distance + w. With none, it is the noise alone. */
  readonly shape?: Vec4;
}

function noiseAt({ own, noise, placement, noiseScale, seed }: Values, shading: Shading): Float {
  if (own) return vec4(shading.texel.xyz.mul(shading.brightness), shading.texel.w).dot(own).min(1);
  if (noise) {
    const { image, channel } = noise;
    return (placement ? readLayer(image, placement, shading) : shading.sample(image, shading.texturePoint)).dot(
      channel,
    );
  }
  const { x, y } = (placement ? placedPoint(placement, shading) : shading.texturePoint).mul(noiseScale);
  return dissolveNoise(vec3(x, y, numberOf(seed, shading).mul(100)));
}

export const dissolveFormula: Formula<Values> = {
  color(values, shading) {
    const { shape, edgeColor, glowColor, softness, isSoft } = values;
    const { texturePoint: point, texel } = shading;
    const amount = saturate(numberOf(values.amount, shading));
    let time = noiseAt(values, shading);
    if (shape) {
      const away = point.sub(0.5);
      const shaped = shape.dot(vec4(vec3(away.x, away.y, away.length().min(0.5)), 1));
      time = evenedMix(saturate(shaped), time, values.noiseStrength);
    }
    // A soft cut starts ahead of the first point, so that an amount of 0 is whole.
    time = isSoft.select(time.add(softness.mul(float(1).sub(amount))), time);
    shading.fade = shading.fade.mul(isSoft.select(saturate(time.sub(amount).div(softness)), float(1)));
    shading.discard(isDissolved(time, amount));
    // Alpha will not cut premultiplied colour to shape later, so its edge shows only where it has something.
    const shown = vec4(broadcast(shading.body.max(texel.xyz.largest())), 1);
    const edge = { ...values, edgeColor: edgeColor.mul(shown), glowColor: glowColor.mul(shown) };
    shading.color = withEdge(shading.color, time, amount, edge);
  },
};
