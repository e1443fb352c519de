import { doc, editorOnly } from '../fields/editor-only';
import { choice, curve } from '../fields/fields';
import { most } from '../fields/curve-range';
import { defineModule } from './module';

const fields = {
  mode: choice(['initial', 'current'], { help: doc("Take the emitter's velocity at birth, or follow it.") }),
  curve: curve(0, { label: doc('Multiplier'), help: doc('The share that is inherited.') }),
};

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
  reach({ curve }, reach) {
    reach.inherited += most(curve);
  },
  unity: editorOnly({ block: 'InheritVelocityModule', rows: { mode: 'm_Mode', curve: 'm_Curve' } }),
});
