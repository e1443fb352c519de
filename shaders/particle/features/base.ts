import { linearToSrgb } from '../../language/color';
import { fract, saturate } from '../../language/math';
import { type Bool, float, type Float } from '../../language/scalars';
import type { Texture } from '../../language/shader/inputs';
import { broadcast, vec2, type Vec3, vec4, type Vec4 } from '../../language/vectors';
import { processImage } from '../scene';
import type { Formula, Shading } from '../shading';

/** How the GPU joins the output to the picture. */
export type BlendState = 'premultiplied' | 'multiply' | 'doubleMultiply' | 'opaque';

/** The output that leaves the picture as it is. */
export const neutralOf = (state: BlendState): number =>
  state === 'multiply' ? 1 : state === 'doubleMultiply' ? 0.5 : 0;

export interface Values {
  readonly sprite: Texture;
  readonly state: BlendState;
  readonly isAdditive: Bool;
  readonly isPremultiplied: Bool;
  readonly isAlphaFromBrightness: Bool;
  readonly tint: Vec4;
  readonly alphaCutoff: Float;
}

/**
 * Image processing clips at white, and comes before the colour is multiplied by `weight`. So light above white trades
 * places with the weight, and a bright, soft sprite keeps its glow.
 */
function processed({ pass, color, body, pixel }: Shading, weight: Float): Vec3 {
  if (!pass.processesImage) return color;
  const gain = color
    .largest()
    .min(float(1).div(weight.max(1e-6)))
    .max(1);
  // Low contrast lifts black, which must not show the empty parts of a premultiplied sprite.
  const filled = saturate(body.max(color.largest()).mul(16));
  return color.lerp(processImage(color.max(0).div(gain), pixel).mul(gain), filled);
}

/** texel × particle colour × tint. Alpha, additive and premultiplied all come out premultiplied, and so share a blend state. */
export const baseFormula: Formula<Values> = {
  sprite({ sprite, isPremultiplied, isAlphaFromBrightness }, shading) {
    const stored = shading.readSprite(sprite, shading.spritePoint);
    const weight = isAlphaFromBrightness.select(stored.xyz.largest(), stored.w);
    // Images are filtered with their colour weighted by alpha, so that what transparent texels hold never shows.
    const color = isPremultiplied.select(stored.xyz, stored.xyz.div(weight.max(1e-6)).min(1));
    const alpha = shading.pass.isGamma ? isAlphaFromBrightness.select(linearToSrgb(weight), weight) : weight;
    shading.texel = vec4(color, alpha);
    shading.brightness = isAlphaFromBrightness.and(isPremultiplied.not()).select(weight, float(1));
    shading.body = isPremultiplied.select(alpha, shading.body);
  },

  color({ tint }, shading) {
    const particle = shading.interpolate(shading.corner.color.mul(tint));
    shading.color = shading.texel.xyz.mul(particle.xyz);
    shading.opacity = shading.opacity.mul(particle.w);
    shading.fade = shading.fade.mul(particle.w);
  },

  output({ state, isAdditive, isPremultiplied, alphaCutoff }, shading) {
    const { color, fade, opacity, texel, haze } = shading;
    const fogged = (clear: Vec3): Vec3 => clear.lerp(haze.xyz, haze.w);
    const alpha = texel.w.mul(fade);
    if (state === 'opaque') {
      // What cannot blend fades by dropping pixels, in the order of an even pattern.
      const threshold = fract(shading.pixel.floor().dot(vec2(0.7548777, 0.5698403)));
      shading.discard(
        texel.w
          .mul(opacity)
          .less(alphaCutoff)
          .or(fade.less(threshold.mul(opacity))),
      );
      shading.output = vec4(fogged(processed(shading, float(1))), 1);
    } else if (state !== 'premultiplied') {
      // It filters a picture that has been processed already.
      shading.output = vec4(broadcast(neutralOf(state)).lerp(fogged(color), alpha), 0);
    } else {
      const weight = isPremultiplied.select(fade, alpha);
      shading.output = vec4(fogged(processed(shading, weight)).mul(weight), isAdditive.select(float(0), alpha));
    }
  },
};
