import { ceil, saturate } from '../../../shaders/language/math';
import type { Bool, Float, Int } from '../../../shaders/language/scalars';
import { idLow } from '../attributes';
import type { Behavior } from '../module';
import type { lights } from '../lights';

const one = 2 ** 24;

/** True where id × ratio has just passed a whole number. In fixed point, so that it stays even at any id. */
function evenlyChosen(id: Int, ratio: Float): Bool {
  const step = ceil(ratio.mul(one)).toInt();
  return id
    .mul(step)
    .and(one - 1)
    .less(step);
}

export const behavior: Behavior<typeof lights.fields> = {
  look(inputs, { look, random, state }) {
    const { ratio } = inputs;
    const own = look.color.map(saturate);
    const [range, intensity] = [inputs.range.overLife(), inputs.intensity.overLife().mul(inputs.color.w)];
    look.light = {
      lit: inputs.useRandomDistribution ? random('chosen').less(ratio) : evenlyChosen(state.get(idLow), ratio),
      color: inputs.color.xyz.mul(inputs.useParticleColor ? own.xyz : 1),
      range: range.mul(inputs.sizeAffectsRange ? look.size.x : 1).max(0),
      intensity: intensity.mul(inputs.alphaAffectsIntensity ? own.w : 1).max(0),
    };
  },
};
