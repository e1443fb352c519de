import { doc, editorOnly } from '../fields/editor-only';
import { choice, flags, list, number, systemName } from '../fields/fields';
import { limits } from '../base/limits';
import { defineModule } from './module';
import { addsNoReach } from './reach';
import { nothing, same } from './unity-layout';

/** Makes particles the emitters of other systems. Its behaviour, which spans two systems, is in `compiler/sub-emitter-link.ts`. */
export const subEmitters = defineModule({
  title: doc('Sub Emitters'),
  help: doc("Emits another system's particles from this one's. That system then never emits by itself."),
  notes: editorOnly([
    "`birth` runs the other system's whole Emission from each particle, on a clock of its own with that system's delay, duration and loop. The other types fire its first burst, whatever the burst's time.",
    'A child is born at the exact moment and place of a birth, hit or death, and for a trigger or an arrival at the end of the step. Its shape keeps the turn and scale of its own system.',
    '`aim` turns where children start and which way they set off. It leaves a child as it is where there was no hit in the step, or the parent stands still. The motion after a hit is that of the bounce.',
    "Colour and size (before the parent system's scale) multiply, and rotation adds. `lifetime` multiplies by the share of the parent's life that is left, and `duration` reads Main's curves at the parent's age. Velocity passes through Inherit Velocity.",
    'Linked systems share a back end: the GPU, if any of them asks for it, or if all are `auto` and one is large. There a sub-emitter takes the memory of its whole `maxParticles`.',
    'A name means a system below this one if there is one, and otherwise the only system of that name. A cycle is refused.',
  ]),
  fields: {
    subEmitters: list(
      {
        type: choice(['birth', 'collision', 'death', 'trigger', 'manual', 'arrival'], {
          help: doc('When it fires. A game fires `manual` ones, and Homing `arrival` ones.'),
        }),
        emitter: systemName({ help: doc('The system that is emitted.') }),
        properties: flags(['color', 'size', 'rotation', 'lifetime', 'duration'], {
          label: doc('Inherit'),
          help: doc('What children take from their parent.'),
        }),
        aim: choice(['none', 'normal', 'motion'], {
          help: doc(
            "Turns the child's shape so that its Z points along the normal of the hit, or the way the parent moves.",
          ),
        }),
        emitProbability: number(1, {
          label: doc('Probability'),
          min: 0,
          max: 1,
          help: doc('The chance for each event; for `birth`, for each particle.'),
        }),
      },
      { maxLength: limits.subEmitters, help: doc('The links to other systems.') },
    ),
  },
  reach: addsNoReach,
  unity: editorOnly({
    block: 'SubModule',
    rows: {
      subEmitters: {
        path: 'subEmitters',
        item: {
          rows: {
            emitter: null,
            type: {
              path: 'type',
              options: ['birth', 'collision', 'death', 'trigger', 'manual'],
              instead: { arrival: 'death' },
            },
            ...same('properties', 'emitProbability'),
          },
          rest: { serializedVersion: 3, emitter: nothing },
        },
      },
    },
    rest: { serializedVersion: 2 },
  }),
});
