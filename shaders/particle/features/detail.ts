import { lerp, saturate } from '../../language/math';
import { type Bool, float } from '../../language/scalars';
import type { Texture } from '../../language/shader/inputs';
import { broadcast, vec4 } from '../../language/vectors';
import { cut, type ImagePlacement, readLayer } from '../image-placement';
import { type Look, numberOf } from '../looks';
import type { Formula } from '../shading';

export const detailFormula: Formula<{ image: Texture; placement: ImagePlacement; strength: Look; adds: Bool }> = {
  texel(values, shading) {
    const { texel, body } = shading;
    const detail = readLayer(values.image, values.placement, shading);
    const strength = numberOf(values.strength, shading);
    const added = texel.xyz.add(detail.xyz.mul(detail.w.mul(strength).mul(body)));
    const multiplied = texel.xyz.mul(broadcast(1).lerp(detail.xyz, strength));
    shading.texel = vec4(values.adds.select(added, multiplied).max(0), texel.w);
    cut(shading, values.adds.select(float(1), saturate(lerp(1, detail.w, strength))));
  },
};
