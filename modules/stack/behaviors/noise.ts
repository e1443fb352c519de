import { evaluateCurve } from '../../fields/curves';
import { repeat } from '../../../shaders/language/kernel';
import { saturate } from '../../../shaders/language/math';
import { curlNoise, noisePeriod } from '../../../shaders/language/noise';
import { float } from '../../../shaders/language/scalars';
import { broadcast, vec3 } from '../../../shaders/language/vectors';
import { attribute } from '../attribute';
import type { Behavior } from '../module';
import type { noise } from '../noise';

const sizeChange = attribute('noiseSizeChange', float(0));
const octave = { frequency: 0, weight: 1, offset: 2, words: 5 };
const fed = new Float32Array(octave.words);

// `**` and `%` are calls into the library, which most steps can do without.
const power = (base: number, exponent: number): number => (exponent > 1 ? base ** exponent : exponent === 1 ? base : 1);
const wrapped = (value: number): number => (Math.abs(value) < noisePeriod ? value : value % noisePeriod);

export const behavior: Behavior<typeof noise.fields> = {
  feed({ frequency, scrollSpeed, damping, octaveCount, octaveMultiplier, octaveScale }, host) {
    const speed = typeof scrollSpeed === 'number' ? scrollSpeed : evaluateCurve(scrollSpeed, host.loopPhase, 0.5, host);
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
};
