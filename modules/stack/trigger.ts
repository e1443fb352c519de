import { doc, editorOnly } from '../fields/editor-only';
import { choice, type ChoiceField, number } from '../fields/fields';
import { float, int } from '../../shaders/language/scalars';
import { attribute } from './attribute';
import { feedColliders } from './collider-table';
import { overlapped, sweep } from './colliders';
import { stayTimes, triggerCollider, triggerConditions, triggerTimes } from './events';
import { defineModule } from './module';
import { ticksPerStep, ticksWithin } from './ticks';
import { colliderFields, colliderList } from './world';
import { addsNoReach } from './reach';
import { same } from './unity-layout';
import { listGizmos } from './gizmos/gizmo';
import { colliderOutline } from './gizmos/world-outlines';

/** The number of the collider that held the particle at the last step, plus 1. */
const heldBy = attribute('triggerHeldBy', int(0));

type Action = 'ignore' | 'kill' | 'callback';

function action(help: string, initial: Action = 'ignore'): ChoiceField<Action> {
  return choice(['ignore', 'kill', 'callback'], { default: initial, help });
}

/** Kills or reports particles by where they are against a set of volumes. */
export const trigger = defineModule({
  title: 'Triggers',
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
  feed({ colliders }, host) {
    feedColliders(colliders, 'triggers', host);
  },
  afterMove(
    inputs,
    { particle, start, share, step, spaces, hostInputs, events, state, diameter, meetsMovers, isRetimed },
  ) {
    const radius = diameter().mul(inputs.radiusScale).mul(0.5);
    const end = spaces.point(particle.position, 'simulation', 'world');
    const [before, now] = [state.get(heldBy).sub(1), overlapped(hostInputs, end, radius)];
    const met = now
      .less(0)
      .select(sweep({ hostInputs, start, share, meetsMovers }, start, end.sub(start), radius).collider, now);
    const [was, is, touched] = [before, now, met].map((collider) => collider.atLeast(0));
    const conditions = {
      inside: touched,
      outside: is.not(),
      enter: touched.and(was.not()),
      exit: was.or(touched).and(is.not()),
    };
    // With no time passing, as at an `emit`, nothing happens, and entering waits for the first step.
    const timePasses = step.greater(0);
    state.set(heldBy, timePasses.select(now, before).add(1));
    events.set(triggerCollider, touched.select(met, before));

    const counts = particle.alive.and(timePasses);
    const ticks = ticksWithin(ticksPerStep).max(conditions.enter.select(float(1), float(0)));
    const stays = isRetimed ? conditions.exit.select(float(1), ticks) : float(1);
    let fired = float(0);
    for (const name of triggerConditions) {
      if (inputs[name] === 'ignore') continue;
      const holds = conditions[name].and(counts);
      const isLasting = inputs[name] === 'callback' && (name === 'inside' || name === 'outside');
      const times = holds.select(isLasting ? stays : float(1), float(0));
      fired = fired.max(times);
      if (inputs[name] === 'callback') events.signal(name, times.greater(0));
      else particle.alive = particle.alive.and(holds.not());
    }
    events.signal('trigger', fired.greater(0));
    events.set(stayTimes, stays);
    events.set(triggerTimes, fired);
  },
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
