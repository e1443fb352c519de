import { broadcast } from '../../../shaders/language/vectors';
import { attribute } from '../attribute';
import type { Behavior, Inputs } from '../module';
import type { inheritVelocity } from '../inherit-velocity';

const velocityAtBirth = attribute('emitterVelocityAtBirth', broadcast(0));

const isGivenOnce = (inputs: Inputs<typeof inheritVelocity.fields>): boolean =>
  inputs.mode === 'initial' && !inputs.curve.varies;

export const behavior: Behavior<typeof inheritVelocity.fields> = {
  birth(inputs, { newborn, emitterVelocity, leavesEmitter, spaces, state }) {
    if (!leavesEmitter) return;
    if (!isGivenOnce(inputs)) return state.set(velocityAtBirth, emitterVelocity);
    const inherited = spaces.vector(emitterVelocity, 'world', 'simulation').mul(inputs.curve.overLife());
    newborn.addedVelocity = newborn.addedVelocity.add(inherited);
  },
  update(inputs, { particle, emitterVelocity, leavesEmitter, spaces, state }) {
    if (!leavesEmitter || isGivenOnce(inputs)) return;
    const source = (inputs.mode === 'current' && emitterVelocity) || state.get(velocityAtBirth);
    const inherited = spaces.vector(source, 'world', 'simulation').mul(inputs.curve.overLife());
    particle.animatedVelocity = particle.animatedVelocity.add(inherited);
  },
};
