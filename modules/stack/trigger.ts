import { doc, editorOnly } from '../fields/editor-only';
import { choice, type ChoiceField, number } from '../fields/fields';
import { defineModule } from './module';
import { colliderFields, colliderList } from './world';
import { addsNoReach } from './reach';
import { same } from './unity-layout';
import { listGizmos } from './gizmos/gizmo';
import { colliderOutline } from './gizmos/world-outlines';

type Action = 'ignore' | 'kill' | 'callback';

function action(help: string, initial: Action = 'ignore'): ChoiceField<Action> {
  return choice(['ignore', 'kill', 'callback'], { default: initial, help });
}

/** Kills or reports particles by where they are against a set of volumes. */
export const trigger = defineModule({
  title: doc('Triggers'),
  help: doc('Kills particles, or tells the game of them, as they meet volumes that do not stop them.'),
  notes: editorOnly([
    'The volumes count as one: going straight from one into another is no exit. All that lies behind a plane is inside it.',
    'It is swept, so a particle that passes right through in one step enters, is inside and exits in that step. Volumes sweep as they move, as colliders do.',
    'A particle born inside enters in its first step, if it is still inside then. Against a box it is taken as a cube.',
    'A `trigger` sub-emitter fires on any condition that is not ignored, where the particle is at the end of the step.',
  ]),
  fields: {
    colliders: colliderList(doc("Volumes of this system's own, in the effect's space. The game's triggers count too.")),
    inside: action(doc('While inside. A callback comes 60 times a second.'), 'kill'),
    outside: action(doc('While outside. A callback comes 60 times a second.')),
    enter: action(doc('Once, on going in.')),
    exit: action(doc('Once, on coming out.')),
    radiusScale: number(1, { min: 0, help: doc("Multiplies the particle's radius; 0 makes it a point.") }),
  },
  meets: () => 'triggers',
  reach: addsNoReach,
  gizmos: editorOnly(({ colliders }) =>
    listGizmos(
      { label: 'Trigger', kind: 'trigger', path: ['colliders'], fields: colliderFields },
      colliders,
      colliderOutline,
    ),
  ),
  unity: editorOnly({
    block: 'TriggerModule',
    rows: { colliders: null, ...same('inside', 'outside', 'enter', 'exit', 'radiusScale') },
    rest: { serializedVersion: 2, colliderQueryMode: 0, primitives: [] },
  }),
});
