import { doc, editorOnly } from '../fields/editor-only';
import { choice, curve } from '../fields/fields';
import { most } from '../fields/curve-range';
import { defineModule } from './module';
import { forceFieldFields, forceFieldList, strongestPull } from './world';
import { everyLayer } from './unity-layout';
import { listGizmos } from './gizmos/gizmo';
import { forceFieldOutline } from './gizmos/world-outlines';

/** For each field, v += weight·multiplier·(push − pull·r̂)·h, and then a share of the way to a vortex's motion or to rest. */
export const externalForces = defineModule({
  title: doc('External Forces'),
  help: doc('Pushes particles with force fields and wind, from the effect and from the game.'),
  notes: editorOnly([
    'A field has its full strength within `startRange`, and fades in a straight line to nothing at `endRange`.',
    'A vortex draws the velocity across its axis toward its own by `attraction`·h a step. Drag takes `strength`·h of the velocity.',
    'Wind is a directional force with gusts. There are no vector-field textures.',
  ]),
  canStop: true,
  fields: {
    multiplierCurve: curve(1, { label: doc('Multiplier'), help: doc('Scales every force.') }),
    influenceFilter: choice(['all', 'list'], {
      onHost: true,
      help: doc("Feel the game's fields too, or only those listed here."),
    }),
    forceFields: forceFieldList(doc("Fields of this system's own, in the effect's space.")),
  },
  reach({ multiplierCurve, influenceFilter, forceFields }, reach) {
    const multiplier = most(multiplierCurve);
    for (const field of forceFields) {
      // A vortex of speed s turns v into (1 − k·h)·v + k·h·s, which adds at most k·h·s² to its square.
      if (field.type === 'vortex') reach.power += multiplier * field.attraction * field.strength ** 2;
      else reach.acceleration += multiplier * strongestPull(field);
    }
    if (influenceFilter === 'all') reach.worldForce += multiplier;
  },
  gizmos: editorOnly(({ forceFields }) =>
    listGizmos(
      { label: 'Force field', kind: 'field', path: ['forceFields'], fields: forceFieldFields },
      forceFields,
      forceFieldOutline,
    ),
  ),
  unity: editorOnly({
    block: 'ExternalForcesModule',
    rows: {
      multiplierCurve: 'multiplierCurve',
      influenceFilter: { path: 'influenceFilter', options: ['all', 'list', 'all'] },
    },
    rest: { serializedVersion: 2, influenceMask: everyLayer, influenceList: [] },
    lost: { influenceMask: 'the layer mask' },
  }),
});
