import { doc, editorOnly } from '../fields/editor-only';
import { choice, integer, parameterName } from '../fields/fields';
import { defineModule } from './module';
import { addsNoReach } from './reach';

/** Centres each birth on a parameter's point. Its behaviour is in `behaviors/emit-at.ts`. */
export const emitAt = defineModule({
  title: doc('Emit At'),
  help: doc('Moves the Shape to a point, to each point of a path, or along the line through them.'),
  notes: editorOnly([
    "The Shape keeps the emitter's rotation and scale. Once born, a particle moves in its simulation space like any other, and does not follow the point.",
    "In a sub-emitter, the point takes the place of the parent particle's position.",
  ]),
  fields: {
    target: parameterName(['point', 'path'], { help: doc('Where particles are born. With none, at the emitter.') }),
    mode: choice(['points', 'line'], {
      help: doc('At the points themselves, or anywhere on the line that leads to them. Each leg gets an equal share.'),
    }),
    from: parameterName(['point'], {
      when: editorOnly({ mode: ['line'] }),
      help: doc('Where the line starts. With none, at the emitter.'),
    }),
    perPoint: integer(0, {
      min: 0,
      when: editorOnly({ mode: ['points'] }),
      help: doc(
        'Above 0, a burst gives each point this many in turn, and drops the rest, so one burst suits a path of any length. At 0 each particle picks a point at random.',
      ),
    }),
  },
  // An instance's bounds take in its points already.
  reach: addsNoReach,
  unity: 'none',
});
