import { doc, editorOnly } from '../fields/editor-only';
import { number, statements } from '../fields/fields';
import { scriptFacts } from '../fields/formula';
import { defineModule } from './module';

/** The artist's own statements. Its hooks are in `behaviors/`. */
export const script = defineModule({
  title: doc('Script'),
  help: doc('Your own statements, which read and write each particle.'),
  notes: editorOnly([
    '[Expressions and scripts](../expressions.md) has the language, with examples.',
    'A script becomes part of the same kernels as the other modules, so it costs what its arithmetic costs. A change to its text builds them again; a change to a parameter does not.',
  ]),
  canStop: true,
  fields: {
    birth: statements({
      sees: 'birth',
      help: doc('Runs once for each particle, after the other modules have given it its start values.'),
    }),
    update: statements({
      sees: 'update',
      help: doc('Runs in each step, after the forces and before the particle moves by its velocity.'),
    }),
    bounds: number(0, {
      unit: doc('m'),
      min: 0,
      onHost: true,
      help: doc(
        'Your promise of how far from the emitter anything shows. At 0, a script that writes position, velocity or size keeps its effect from being culled.',
      ),
    }),
  },
  reach(settings, reach) {
    if (settings.bounds > 0) reach.stated = settings.bounds;
    else if (scriptFacts.get(settings)?.some(({ needsBounds }) => needsBounds)) reach.distance = Infinity;
  },
  lifetime(settings, lifetime) {
    for (const facts of scriptFacts.get(settings) ?? []) lifetime.seconds = facts.longestLife(lifetime.seconds);
  },
  unity: 'none',
});
