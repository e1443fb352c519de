import { doc, editorOnly } from '../fields/editor-only';
import { curve, integer, number, toggle } from '../fields/fields';
import { ramp } from '../fields/values';
import { most } from '../fields/curve-range';
import { defineModule } from './module';
import { same } from './unity-layout';

const mostOctaves = 4;
const separate = { separateAxes: [true] };
const unchanged = { curve: ramp(-1, 1) };

/** `curlNoise` stays under this length even where all the vortices that meet are at their strongest, and aligned. */
const loudest = 4.5;

/** n = curl noise at frequency × position; a += n·strength·positionAmount. */
export const noise = defineModule({
  title: doc('Noise'),
  help: doc('Stirs particles with curl noise, which swirls without bunching them.'),
  notes: editorOnly([
    "The field lies in simulation space, differs from system to system, and scrolls along Z. Paths do not match Unity's.",
    'With damping and one octave, each component has a root mean square of half the strength. More octaves lower it; without damping it is multiplied by the frequency.',
    'Each octave costs about as much again. There is no `quality`: the noise is always 3D.',
  ]),
  canStop: true,
  fields: {
    separateAxes: toggle(false, {
      help: doc('Give each axis its own strength and remapping, and spin about all three.'),
    }),
    strength: curve(1, { unit: doc('m/s'), help: doc('How hard the noise pushes; along X if the axes are separate.') }),
    strengthY: curve(1, { unit: doc('m/s'), when: editorOnly(separate), help: doc('The strength along Y.') }),
    strengthZ: curve(1, { unit: doc('m/s'), when: editorOnly(separate), help: doc('The strength along Z.') }),
    frequency: number(0.5, {
      unit: doc('/m'),
      min: 0,
      max: 1000,
      onHost: true,
      help: doc('Low is broad and smooth; high is busy.'),
    }),
    scrollSpeed: curve(0, {
      unit: doc('m/s'),
      onHost: true,
      help: doc('Moves the field. A curve runs over the duration.'),
    }),
    damping: toggle(true, { onHost: true, help: doc('Keep the strength the same at any frequency.') }),
    octaveCount: integer(1, {
      label: doc('Octaves'),
      min: 1,
      max: mostOctaves,
      help: doc('Layers of ever finer noise.'),
    }),
    octaveMultiplier: number(0.5, {
      min: 0,
      max: 1,
      onHost: true,
      help: doc('The weight of each octave against the last.'),
    }),
    octaveScale: number(2, {
      min: 1,
      max: 4,
      onHost: true,
      help: doc('The frequency of each octave against the last.'),
    }),
    remapEnabled: toggle(false, { label: doc('Remap'), help: doc('Pass the noise through a curve.') }),
    remap: curve(unchanged, {
      label: doc('Remap Curve'),
      when: editorOnly({ remapEnabled: [true] }),
      help: doc('From noise of −1 at its start to 1 at its end.'),
    }),
    remapY: curve(unchanged, {
      when: editorOnly({ remapEnabled: [true], ...separate }),
      help: doc('The remapping along Y.'),
    }),
    remapZ: curve(unchanged, {
      when: editorOnly({ remapEnabled: [true], ...separate }),
      help: doc('The remapping along Z.'),
    }),
    positionAmount: curve(1, { help: doc('How much the noise moves particles.') }),
    rotationAmount: curve(0, { unit: doc('°/s'), help: doc('How much it spins them.') }),
    sizeAmount: curve(0, { help: doc('How much it scales them.') }),
  },
  remembers: mostOctaves,
  reach(settings, reach) {
    const { separateAxes, strength, strengthY, strengthZ, frequency, octaveScale, octaveCount } = settings;
    const gain = settings.damping ? 1 : frequency * octaveScale ** (octaveCount - 1);
    const shaped = settings.remapEnabled ? 2 * most(settings.remap, settings.remapY, settings.remapZ) : loudest * gain;
    const level = shaped * (separateAxes ? most(strength, strengthY, strengthZ) : most(strength));
    reach.drift += level * most(settings.positionAmount);
    reach.size *= 1 + level * most(settings.sizeAmount);
  },
  unity: editorOnly({
    block: 'NoiseModule',
    rows: {
      ...same('strength', 'strengthY', 'strengthZ', 'separateAxes', 'frequency', 'damping'),
      octaveCount: 'octaves',
      ...same('octaveMultiplier', 'octaveScale', 'scrollSpeed', 'remap', 'remapY', 'remapZ', 'remapEnabled'),
      ...same('positionAmount', 'rotationAmount', 'sizeAmount'),
    },
    rest: { quality: 2 },
    lost: { quality: 'the lower quality (it is always 3D)' },
  }),
});
