import { linearToSrgb } from '../../language/color';
import { fract } from '../../language/math';
import { type Bool, float, type Float } from '../../language/scalars';
import type { Texture } from '../../language/shader/inputs';
import { broadcast, vec2, vec4, type Vec4 } from '../../language/vectors';
import type { Formula } from '../shading';

/** How the GPU joins the output to the picture. */
export type BlendState = 'premultiplied' | 'multiply' | 'opaque';

export interface Values {
  readonly sprite: Texture;
  readonly state: BlendState;
  readonly isAdditive: Bool;
  readonly isPremultiplied: Bool;
  readonly isAlphaFromBrightness: Bool;
  readonly tint: Vec4;
  readonly alphaCutoff: Float;
}

/** texel × particle colour × tint. Alpha, additive and premultiplied all come out premultiplied, and so share a blend state. */
export const baseFormula: Formula<Values> = {
  sprite({ sprite, isPremultiplied, isAlphaFromBrightness, tint }, shading) {
    const stored = shading.readSprite(sprite, shading.spritePoint);
    const weight = isAlphaFromBrightness.select(stored.xyz.largest(), stored.w);
    // Images are filtered with their colour weighted by alpha, so that what transparent texels hold never shows.
    const color = isPremultiplied.select(stored.xyz, stored.xyz.div(weight.max(1e-6)).min(1));
    const alpha = shading.pass.isGamma ? isAlphaFromBrightness.select(linearToSrgb(weight), weight) : weight;
    const particle = shading.interpolate(shading.corner.color.mul(tint));
    shading.texel = vec4(color, alpha);
    shading.color = color.mul(particle.xyz);
    shading.fade = shading.opacity = particle.w;
    shading.body = isPremultiplied.select(alpha, shading.body);
  },

  output({ state, isAdditive, isPremultiplied, alphaCutoff }, shading) {
    const { color, fade, opacity, texel } = shading;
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
      shading.output = vec4(color, 1);
    } else if (state === 'multiply') shading.output = vec4(broadcast(1).lerp(color, alpha), 0);
    else shading.output = vec4(color.mul(isPremultiplied.select(fade, alpha)), isAdditive.select(float(0), alpha));
  },
};
