import { lerp, saturate } from '../../language/math';
import { type Bool, float } from '../../language/scalars';
import type { Texture } from '../../language/shader/inputs';
import { broadcast, vec4 } from '../../language/vectors';
import { cut, type ImagePlacement, readLayer } from '../image-placement';
import { type Look, numberOf } from '../looks';
import { brightest } from '../record';
import type { Formula } from '../shading';

export interface Values {
  readonly image: Texture;
  readonly placement: ImagePlacement;
  readonly strength: Look;
  readonly adds: Bool;
  /** What it changes: the sprite, or the colour once the particle has tinted that. */
  readonly step: 'texel' | 'color';
}

export const detailFormula: Formula<Values> = {
  texel(values, shading) {
    if (values.step !== 'texel') return;
    const { texel, body } = shading;
    const detail = readLayer(values.image, values.placement, shading);
    const strength = numberOf(values.strength, shading);
    const added = texel.xyz.add(detail.xyz.mul(detail.w.mul(strength).mul(body)));
    const multiplied = texel.xyz.mul(broadcast(1).lerp(detail.xyz, strength));
    shading.texel = vec4(values.adds.select(added, multiplied).max(0), texel.w);
    cut(shading, values.adds.select(float(1), saturate(lerp(1, detail.w, strength))));
  },

  color({ image, placement, strength, step }, shading) {
    if (step !== 'color') return;
    const { xyz, w } = readLayer(image, placement, shading);
    const light = xyz.mul(w.mul(numberOf(strength, shading).max(0)).mul(shading.body));
    shading.color = shading.color.add(light.min(brightest));
  },
};
