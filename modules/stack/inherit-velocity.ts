import { doc, editorOnly } from '../fields/editor-only';
import { choice, curve } from '../fields/fields';
import { broadcast } from '../../shaders/language/vectors';
import { most } from '../fields/curve-range';
import { attribute } from './attribute';
import { defineModule, type Inputs } from './module';

const velocityAtBirth = attribute('emitterVelocityAtBirth', broadcast(0));

const fields = {
  mode: choice(['initial', 'current'], { help: doc("Take the emitter's velocity at birth, or follow it.") }),
  curve: curve(0, { label: doc('Multiplier'), help: doc('The share that is inherited.') }),
};

const isGivenOnce = (inputs: Inputs<typeof fields>): boolean => inputs.mode === 'initial' && !inputs.curve.varies;

/** Adds curve × the emitter's velocity: once to v for a constant at birth, and otherwise to a at each step. */
export const inheritVelocity = defineModule({
  title: doc('Inherit Velocity'),
  help: doc("Gives particles a share of their emitter's velocity, or of their parent particle's."),
  notes: editorOnly([
    'Local particles ride on their emitter and inherit nothing from it. Those of a sub-emitter inherit in any space.',
    'What is inherited is the velocity in the world. It comes on top of any motion of the space that the particle rides on.',
    "For a sub-emitter, `current` keeps the parent's velocity as it was at the birth.",
  ]),
  canStop: true,
  fields,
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
  reach({ curve }, reach) {
    reach.inherited += most(curve);
  },
  unity: editorOnly({ block: 'InheritVelocityModule', rows: { mode: 'm_Mode', curve: 'm_Curve' } }),
});
