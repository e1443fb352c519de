import { repeat } from '../../../shaders/language/kernel';
import { saturate } from '../../../shaders/language/math';
import { againstAxes, alongAxes } from '../../../shaders/language/rotations';
import { float } from '../../../shaders/language/scalars';
import { broadcast, vec3 } from '../../../shaders/language/vectors';
import type { Pose } from '../../base/pose';
import type { Behavior, FeedContext } from '../module';
import type { ForceField } from '../world';
import { placeOf, placeWords, writePlace } from './world-place';
import type { externalForces } from '../external-forces';

/** After the place. Every type fills the same terms, with zeros for those it lacks, so that one loop serves all. */
const term = {
  push: 0,
  pull: 3,
  swirl: 4,
  grip: 5,
  drag: 6,
  isBox: 7,
  heightShare: 8,
  halfLength: 9,
  end: 10,
  fade: 11,
  words: 12,
};
const endless = 1e18;

const placeWritten = new Float64Array(placeWords);

function feedField(field: ForceField, pose: Pose, metre: number, host: FeedContext): void {
  const { type, shape, direction } = field;
  const strength = field.strength * (type === 'drag' ? 1 : metre);
  const scale = Math.max(Math.abs(pose.values[7]), Math.abs(pose.values[8]), Math.abs(pose.values[9]));
  writePlace(pose, false, host, placeWritten);
  host.writeAll(placeWritten);
  // Two waves whose periods never line up make gusts that do not repeat.
  const phase = 2 * Math.PI * field.pulseFrequency * host.time;
  const gust =
    type === 'wind' ? 1 + field.pulseMagnitude * (0.6 * Math.sin(phase) + 0.4 * Math.sin(phase * Math.SQRT2 * 2)) : 1;
  const push = type === 'directional' || type === 'wind' ? (strength * gust) / (Math.hypot(...direction) || 1) : 0;
  for (const part of direction) host.write(part * push);
  host.write(type === 'attractor' ? strength : 0);
  host.write(type === 'vortex' ? strength : 0);
  host.write(type === 'vortex' ? field.attraction : 0);
  host.write(type === 'drag' ? Math.max(strength, 0) : 0);
  host.write(Number(shape === 'box'));
  host.write(Number(shape !== 'cylinder'));
  host.write(shape === 'cylinder' ? (field.length / 2) * scale : endless);
  host.write(shape === 'everywhere' ? endless : field.endRange * scale);
  host.write(1 / Math.max((field.endRange - field.startRange) * scale, 1e-6));
}

export const behavior: Behavior<typeof externalForces.fields> = {
  feed({ influenceFilter, forceFields }, host) {
    if (!host.hasParticles) return;
    const shared = influenceFilter === 'all' ? host.world.forceFields : [];
    host.write(forceFields.length + shared.length);
    for (const field of forceFields) feedField(field, placeOf(field, true, host), host.scale, host);
    for (let i = 0; i < shared.length; i++)
      feedField(shared[i], host.moves?.forceFields[i]?.to ?? placeOf(shared[i], false, host), 1, host);
  },
  update({ multiplierCurve }, { particle, step, spaces, hostInputs }) {
    const position = spaces.point(particle.position, 'simulation', 'world');
    const before = spaces.vector(particle.velocity, 'simulation', 'world');
    const dose = multiplierCurve.overLife().mul(step);
    const after = repeat(hostInputs.float().toInt(), before, (velocity, index) => {
      const place = hostInputs.plus(index.mul(placeWords + term.words)).plus(1);
      const terms = place.plus(placeWords);
      const axes = [place.load(broadcast(0), 3), place.load(broadcast(0), 6), place.load(broadcast(0), 9)] as const;
      const offset = againstAxes(axes, position.sub(place.load(broadcast(0))));

      const round = vec3(offset.x, offset.y.mul(terms.float(term.heightShare)), offset.z).length();
      const distance = terms
        .float(term.isBox)
        .greater(0)
        .select(offset.map((part) => part.abs()).largest(), round);
      const falloff = saturate(terms.float(term.end).sub(distance).mul(terms.float(term.fade)));
      const weight = offset.y.abs().atMost(terms.float(term.halfLength)).select(falloff, float(0)).mul(dose);

      const own = againstAxes(axes, velocity);
      const toVortex = vec3(offset.z, 0, offset.x.neg())
        .unit()
        .mul(terms.float(term.swirl))
        .sub(vec3(own.x, 0, own.z));
      const change = terms
        .load(broadcast(0), term.push)
        .sub(offset.unit().mul(terms.float(term.pull)))
        .mul(weight)
        .add(toVortex.mul(saturate(weight.mul(terms.float(term.grip)))))
        .sub(own.mul(saturate(weight.mul(terms.float(term.drag)))));
      return velocity.add(alongAxes(axes, change));
    });
    particle.velocity = particle.velocity.add(spaces.vector(after.sub(before), 'world', 'simulation'));
  },
};
