import { saturate } from '../../language/math';
import type { Float } from '../../language/scalars';
import type { Texture } from '../../language/shader/inputs';
import { broadcast, vec3, vec4, type Vec4 } from '../../language/vectors';
import { type Edge, evenedMix, isDissolved, withEdge } from '../dissolve/edge';
import { dissolveNoise } from '../dissolve/noise';
import type { Formula } from '../shading';

export interface Values extends Edge {
  readonly noise?: Texture;
  readonly noiseScale: Float;
  readonly noiseStrength: Float;
  /** A direction's shape is xy · (point − ½) + w, and a sphere's is z × distance + w. With none, it is the noise alone. */
  readonly shape?: Vec4;
}

export const dissolveFormula: Formula<Values> = {
  color(values, shading) {
    const { shape, edgeColor, glowColor } = values;
    const { texturePoint: point, texel } = shading;
    const [amount, seed] = shading.interpolate(shading.vertex.parts.dissolve.xy).parts;
    const { x, y } = point.mul(values.noiseScale);
    let time = values.noise ? shading.sample(values.noise, point).x : dissolveNoise(vec3(x, y, seed.mul(100)));
    if (shape) {
      const away = point.sub(0.5);
      const shaped = shape.dot(vec4(vec3(away.x, away.y, away.length().min(0.5)), 1));
      time = evenedMix(saturate(shaped), time, values.noiseStrength);
    }
    shading.discard(isDissolved(time, amount));
    // Alpha will not cut premultiplied colour to shape later, so its edge shows only where it has something.
    const shown = vec4(broadcast(shading.body.max(texel.xyz.largest())), 1);
    const edge = { ...values, edgeColor: edgeColor.mul(shown), glowColor: glowColor.mul(shown) };
    shading.color = withEdge(shading.color, time, amount, edge);
  },
};
