/** The kernel that turns where a blade has been into segments to draw. */
import { itemIndex } from '../../../shaders/language/kernel';
import { lerp, reciprocal, saturate } from '../../../shaders/language/math';
import { type Float, float, int } from '../../../shaders/language/scalars';
import { broadcast, type Vec3, vec4 } from '../../../shaders/language/vectors';
import { age, lifetime, ParticleState, startColor, startSize } from '../../stack/attributes';
import type { DrawRecord } from '../../compiler/draw-record';
import { lookAt } from '../../compiler/moment';
import type { Program } from '../../compiler/program';
import { parameters, slot } from '../../stack/slots';
import { anyTime, endListing, segmentRecord } from './segment-ends';
import { keptLooks } from './trail-records';

/**
 * One place where the blade has been, by its words. `arrived` and `left` are moments, which differ where it has rested.
 * `metres` is how far it had come, and `goesOn` is 1 if it swept from there to the next.
 */
export const sample = { base: 0, tip: 3, arrived: 6, left: 7, metres: 8, goesOn: 9, words: 10 };

/** Where the host tells the kernel about the samples, whose moments it gives as ages, and whose metres from the head. */
export const bladeSlot = { samples: slot.view, count: slot.view + 1, length: slot.view + 2, travelled: slot.view + 3 };

/**
 * The way that a curve leaves a point along `own`, if it came along `other`, and how far that can be trusted. It is the
 * tangent of the circle through the three points, and shrinks to nothing where the curve turns back.
 */
function tangentBetween(own: Vec3, other: Vec3): { way: Vec3; trust: Float } {
  const [ownLength, otherLength] = [own.length(), other.length()];
  const way = own.unit().mul(otherLength).add(other.unit().mul(ownLength)).unit();
  return {
    way: way.mul(saturate(own.unit().dot(other.unit()).add(1).mul(2))),
    // A far shorter neighbour is a blade at rest, and its direction is noise.
    trust: saturate(otherLength.mul(reciprocal(ownLength)).mul(10)),
  };
}

/** A cubic from one point to the next that follows a circle closely. The chords either side are zero if there are none. */
function splineAt(from: Vec3, to: Vec3, before: Vec3, after: Vec3, share: Float): Vec3 {
  const chord = to.sub(from);
  const straight = chord.unit();
  const ends = [before, after].map((other) => tangentBetween(chord, other));
  const [leaving, arriving] = ends.map(({ way, trust }, i) => {
    const far = straight.lerp(ends[1 - i].way, ends[1 - i].trust);
    // With no neighbour, it bends as the other end does.
    const tangent = straight.mul(far.dot(straight).mul(2)).sub(far).lerp(way, trust);
    return tangent.mul(chord.length().mul(2).div(tangent.dot(straight).max(0).add(1))).sub(chord);
  });
  const rest = float(1).sub(share);
  return from.add(chord.mul(share)).add(leaving.mul(rest).sub(arriving.mul(share)).mul(share.mul(rest)));
}

/** Over the points of each span between two samples, both of its ends included. */
export function bladeSegments({ stack }: Program): DrawRecord {
  const { blade, textureMode } = stack.inputsOf('trails', new ParticleState(), anyTime)!;
  const spans = parameters.int(bladeSlot.count).sub(1);
  const perSpan = blade.segments.add(1);
  const span = itemIndex().toFloat().add(0.5).div(perSpan.toFloat()).toInt();
  const point = itemIndex().sub(span.mul(perSpan));
  const [earlier, from, to, later] = [-1, 0, 1, 2].map((offset) =>
    parameters.plus(parameters.int(bladeSlot.samples).add(span.add(offset).max(0).min(spans).mul(sample.words))),
  );

  const [oldest, youngest] = [from.float(sample.left), to.float(sample.arrived)];
  const spent = saturate(oldest.sub(blade.lifetime).mul(reciprocal(oldest.sub(youngest))));
  const share = point.toFloat().div(blade.segments.toFloat()).max(spent);
  const [base, tip] = [sample.base, sample.tip].map((word) => {
    const [a, b, c, d] = [earlier, from, to, later].map((at) => at.load(broadcast(0), word));
    return splineAt(b, c, b.sub(a).mul(earlier.float(sample.goesOn)), d.sub(c).mul(to.float(sample.goesOn)), share);
  });

  // Each point is shaded as a particle of its age would be.
  const state = new ParticleState();
  const stepsPerSecond = parameters.float(slot.stepsPerSecond);
  const seconds = lerp(oldest, youngest, share);
  state.set(age, seconds.mul(stepsPerSecond));
  state.set(lifetime, blade.lifetime.mul(stepsPerSecond));
  state.set(startSize, broadcast(1));
  state.set(startColor, vec4(broadcast(1), 1));
  const time = { life: saturate(seconds.div(blade.lifetime)), loopPhase: parameters.float(slot.loopPhase) };

  const metres = lerp(from.float(sample.metres), to.float(sample.metres), share);
  const along = saturate(metres.mul(reciprocal(parameters.float(bladeSlot.length))));
  const fromHead = spans.sub(span).toFloat().sub(share);
  const u = {
    stretch: along,
    tile: metres,
    distributePerSegment: time.life,
    repeatPerSegment: fromHead,
    static: metres.sub(parameters.float(bladeSlot.travelled)),
  }[textureMode];
  const end = {
    ...{ along, u, idLow: int(0), idHigh: int(0) },
    position: tip,
    tangent: tip.sub(base),
    width: tip.sub(base).length(),
    color: stack.inputsOf('trails', state, time)!.colorOverLifetime.overLife(),
    looks: keptLooks(stack.blueprint.system, lookAt(stack, state, state.get(age))),
  };
  const begins = point.less(blade.segments).and(from.float(sample.goesOn).greater(0));
  return segmentRecord(endListing(stack, end, begins));
}
