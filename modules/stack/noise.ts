import { doc, editorOnly } from '../fields/editor-only';
import { evaluateCurve } from '../fields/curves';
import { curve, integer, number, toggle } from '../fields/fields';
import { ramp } from '../fields/values';
import { repeat } from '../../shaders/language/kernel';
import { saturate } from '../../shaders/language/math';
import { curlNoise, noisePeriod } from '../../shaders/language/noise';
import { float } from '../../shaders/language/scalars';
import { broadcast, vec3 } from '../../shaders/language/vectors';
import { most } from '../fields/curve-range';
import { attribute } from './attribute';
import { defineModule } from './module';
import { same } from './unity-layout';

const sizeChange = attribute('noiseSizeChange', float(0));
const octave = { frequency: 0, weight: 1, offset: 2, words: 5 };
const mostOctaves = 4;
const fed = new Float32Array(octave.words);

// `**` and `%` are calls into the library, which most steps can do without.
const power = (base: number, exponent: number): number => (exponent > 1 ? base ** exponent : exponent === 1 ? base : 1);
const wrapped = (value: number): number => (Math.abs(value) < noisePeriod ? value : value % noisePeriod);

const separate = { separateAxes: [true] };
const unchanged = { curve: ramp(-1, 1) };

/** `curlNoise` stays under this length even where all the vortices that meet are at their strongest, and aligned. */
const loudest = 4.5;

/** n = curl noise at frequency × position; a += n·strength·positionAmount. */
export const noise = defineModule({
  title: 'Noise',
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
    strength: curve(1, { unit: 'm/s', help: doc('How hard the noise pushes; along X if the axes are separate.') }),
    strengthY: curve(1, { unit: 'm/s', when: separate, help: doc('The strength along Y.') }),
    strengthZ: curve(1, { unit: 'm/s', when: separate, help: doc('The strength along Z.') }),
    frequency: number(0.5, {
      unit: '/m',
      min: 0,
      max: 1000,
      onHost: true,
      help: doc('Low is broad and smooth; high is busy.'),
    }),
    scrollSpeed: curve(0, { unit: 'm/s', onHost: true, help: doc('Moves the field. A curve runs over the duration.') }),
    damping: toggle(true, { onHost: true, help: doc('Keep the strength the same at any frequency.') }),
    octaveCount: integer(1, { label: 'Octaves', min: 1, max: mostOctaves, help: doc('Layers of ever finer noise.') }),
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
    remapEnabled: toggle(false, { label: 'Remap', help: doc('Pass the noise through a curve.') }),
    remap: curve(unchanged, {
      label: 'Remap Curve',
      when: { remapEnabled: [true] },
      help: doc('From noise of −1 at its start to 1 at its end.'),
    }),
    remapY: curve(unchanged, { when: { remapEnabled: [true], ...separate }, help: doc('The remapping along Y.') }),
    remapZ: curve(unchanged, { when: { remapEnabled: [true], ...separate }, help: doc('The remapping along Z.') }),
    positionAmount: curve(1, { help: doc('How much the noise moves particles.') }),
    rotationAmount: curve(0, { unit: '°/s', help: doc('How much it spins them.') }),
    sizeAmount: curve(0, { help: doc('How much it scales them.') }),
  },
  remembers: mostOctaves,
  feed({ frequency, scrollSpeed, damping, octaveCount, octaveMultiplier, octaveScale }, host) {
    const speed = typeof scrollSpeed === 'number' ? scrollSpeed : evaluateCurve(scrollSpeed, host.loopPhase, 0.5);
    const { space, origin } = host;
    let weights = 0;
    for (let i = 0; i < octaveCount; i++) weights += power(octaveMultiplier, i);
    for (let i = 0; i < octaveCount; i++) {
      const own = frequency * power(octaveScale, i);
      // Each octave wraps at its own period, so hours of scrolling cost no precision.
      const scroll = wrapped(host.recall(i) + speed * host.seconds * own);
      const perMetre = space === 'local' ? own : own / (host.scale || 1);
      host.remember(i, scroll);
      fed[octave.frequency] = perMetre;
      fed[octave.weight] = (power(octaveMultiplier, i) / weights) * (damping ? 1 : own);
      for (let axis = 0; axis < 3; axis++)
        fed[octave.offset + axis] =
          (space === 'world' ? wrapped(origin[axis] * perMetre) : 0) + (axis === 2 ? scroll : 0);
      host.writeAll(fed);
    }
  },
  update(inputs, { particle, hostInputs, state, spaces, systemSeed }) {
    const raw = repeat(inputs.octaveCount, broadcast(0), (sum, index) => {
      const at = hostInputs.plus(index.mul(octave.words));
      // The offset keeps the origin, where most particles start, off the lattice.
      const point = particle.position
        .mul(at.float(octave.frequency))
        .add(at.load(broadcast(0), octave.offset).add(vec3(0.37, 0.59, 0.21)));
      return sum.add(curlNoise(point, systemSeed.add(index.shiftLeft(24))).mul(at.float(octave.weight)));
    });
    const { separateAxes, remap, strength } = inputs;
    const remaps = separateAxes ? [remap, inputs.remapY, inputs.remapZ] : [remap, remap, remap];
    const strengths = separateAxes ? [strength, inputs.strengthY, inputs.strengthZ] : [strength, strength, strength];
    const value = raw.map((part, axis) => {
      const shaped = inputs.remapEnabled ? remaps[axis].at(saturate(part.add(1).mul(0.5))) : part;
      return shaped.mul(strengths[axis].overLife());
    });
    particle.animatedVelocity = particle.animatedVelocity.add(
      value.mul(inputs.positionAmount.overLife().mul(spaces.metre('simulation'))),
    );
    particle.spin = particle.spin.add(
      (separateAxes ? value : vec3(0, 0, value.z)).mul(inputs.rotationAmount.overLife()),
    );
    state.set(sizeChange, value.x.mul(inputs.sizeAmount.overLife()));
  },
  look(_, { look, state }) {
    look.size = look.size.mul(state.get(sizeChange).add(1));
  },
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
