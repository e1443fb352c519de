import { doc, editorOnly } from '../fields/editor-only';
import { color, curve, integer, number, toggle } from '../fields/fields';
import { most } from '../fields/curve-range';
import { defineModule } from './module';
import { nothing } from './unity-layout';

/** Says which particles carry a light, and what light. The runtime puts them in the scene. */
export const lights = defineModule({
  title: doc('Lights'),
  help: doc("Gives some particles a point light, which shines on the scene's lit materials."),
  notes: editorOnly([
    'There is no template light: `color`, `range` and `intensity` are the values themselves. When more particles are chosen than `maxLights`, the first born have the lights.',
    "The instances of a scene [share its point lights](../instances.md#lights). They take no place among the game's own lights, and no shader compiles as particles come and go. A Babylon material takes as many as its `maxSimultaneousLights`, 4 unless the game raises it. The lights cast no shadows.",
    'A GPU system reads its lights back without waiting for them, so they follow their particles a frame or two late.',
    'The even choice goes by particle id. The ids of a sub-emitter are hashed, so there it is as good as random.',
  ]),
  fields: {
    ratio: number(0, { min: 0, max: 1, help: doc('The share of particles that carry a light.') }),
    useRandomDistribution: toggle(true, {
      label: doc('Random Distribution'),
      help: doc('Choose them by chance, and not at even intervals of birth.'),
    }),
    color: color([1, 1, 1, 1], { help: doc('The colour of the light. Its alpha multiplies the intensity.') }),
    useParticleColor: toggle(true, { help: doc("Multiply the colour by the particle's.") }),
    range: curve(10, { unit: doc('m'), min: 0, help: doc('How far the light reaches, over the lifetime.') }),
    sizeAffectsRange: toggle(true, { help: doc("Multiply the range by the particle's width in metres.") }),
    intensity: curve(1, { min: 0, help: doc('How bright the light is, over the lifetime.') }),
    alphaAffectsIntensity: toggle(true, { help: doc("Multiply the intensity by the particle's alpha.") }),
    maxLights: integer(20, { min: 0, max: 64, onHost: true, help: doc('The most lights at once.') }),
  },
  reach({ range, sizeAffectsRange }, reach) {
    reach.margins.push({ [sizeAffectsRange ? 'size' : 'metres']: most(range) });
  },
  unity: editorOnly({
    block: 'LightsModule',
    rows: {
      ratio: 'ratio',
      color: null,
      useRandomDistribution: 'randomDistribution',
      useParticleColor: 'color',
      sizeAffectsRange: 'range',
      alphaAffectsIntensity: 'intensity',
      range: 'rangeCurve',
      intensity: 'intensityCurve',
      maxLights: 'maxLights',
    },
    rest: { light: nothing },
  }),
});
