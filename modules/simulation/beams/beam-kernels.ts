/** The kernels that turn particles into beams to draw: one lists the particles, and the other lays each one's points out. */
import { mix } from '../../../shaders/language/hash';
import { type Address, entriesIn, itemIndex, type Kernel, recordOf } from '../../../shaders/language/kernel';
import { randomDirection, reciprocal, saturate, smoothstep } from '../../../shaders/language/math';
import { type Float, float, int } from '../../../shaders/language/scalars';
import { broadcast, vec3, type Vec3, vec4, type Vec4 } from '../../../shaders/language/vectors';
import { capSectors } from '../../../shaders/particle/geometry/beam';
import { cellWords, readPart, type RecordPart } from '../../../shaders/particle/record';
import { memoized } from '../../base/memoized';
import { hashOf, randomOf } from '../../compiler/bound-stack';
import { type DrawRecord, inCells, ownRecordOf } from '../../compiler/draw-record';
import { type Contents, listing, packed } from '../../compiler/listing';
import { momentOf, timeAt } from '../../compiler/moment';
import { instanceScale, origin } from '../../compiler/present';
import type { Program } from '../../compiler/program';
import { age, type ParticleState } from '../../stack/attributes';
import { parameters, slot } from '../../stack/slots';
import { headPartsOf, scaledToCube } from '../../compiler/linked-record';
import { entryAt } from '../trails/trail-records';
import { distancesTo, type Noise, type Place, placeAt, type Route } from './beam-line';

/** Where the host puts the camera, and how many segments each leg has. Sorting has finished with these by then. */
export const beamSlot = { eye: slot.view, segments: slot.view + 3 };

/** Its points, and then the sectors of its two caps. */
export const recordsPerBeam = (segments: number): number => segments + 1 + 2 * capSectors;

/** A joint takes its directions from so many widths either way, so that a wide beam does not fold at a corner. */
const jointWidths = 1.5;

export interface BeamKernels {
  /** Over the particles: each one's ordinary draw record, its place from the origin, and its state. */
  readonly sources: Kernel;
  /** Over all the records of all the beams, with the sources as its lookup. */
  readonly record: DrawRecord;
}

interface Source {
  readonly start: Vec3;
  readonly state: ParticleState;
  /** Of the particle's ordinary draw record. */
  part(name: string): Vec4;
}

function sourceAt({ layout }: Program, own: DrawRecord, at: Address): Source {
  return {
    start: at.load(broadcast(0), own.words),
    state: layout.load((column, type) => at[type === 'float' ? 'float' : 'int'](own.words + 3 + column).node),
    part: (name) =>
      readPart(
        own.parts.find((part) => part.name === name)!,
        (word) => at.int(word),
      ),
  };
}

/** What the material reads of the particle. It has to fit in one cell, or the next point would be out of a shader's reach. */
function shadingOf(own: DrawRecord, part: Source['part']): Record<string, Contents> {
  const parts = own.parts.filter(({ name }) => own.shadingParts.includes(name));
  const fits = (wordsOf: (part: RecordPart) => number): boolean =>
    parts.reduce((sum, part) => sum + wordsOf(part), 0) < cellWords;
  const fitsAsItIs = fits(({ words }) => words.length);
  const fitsInHalves = fits(({ size }) => Math.ceil(size / 2));
  return Object.fromEntries(
    parts.map(({ name, size, packing }) => {
      // The last to go is the blend between a sheet's frames.
      const nodes = part(name)
        .nodes()
        .slice(0, name === 'tile' && !fitsInHalves ? 2 : size);
      return [name, { nodes: () => nodes, packing: fitsAsItIs ? packing : 'halves' }];
    }),
  );
}

function beamRecord(program: Program, own: DrawRecord, sourceWords: number): DrawRecord {
  const { stack } = program;
  const { target } = stack.blueprint.system.renderer.beam;
  const legs = target ? stack.parameters.pathLength(target) : int(1);
  const perLeg = parameters.int(beamSlot.segments);
  const segments = legs.mul(perLeg);
  const perBeam = segments.add(recordsPerBeam(0));
  const particle = itemIndex().toFloat().add(0.5).div(perBeam.toFloat()).toInt();
  const index = itemIndex().sub(particle.mul(perBeam));
  const { start, state, part } = sourceAt(program, own, entryAt(1, sourceWords, particle));

  const steps = state
    .get(age)
    .sub(parameters.float(slot.lag).mul(parameters.float(slot.speed)))
    .max(0);
  const seconds = steps.mul(parameters.float(slot.stepSeconds));
  const { beam } = stack.inputsOf('renderer', state, timeAt(stack, state, steps))!;
  const random = (stream: string): Float => randomOf(state, `beam.${stream}`);
  const miss = randomDirection(random('around'), random('height')).mul(
    random('miss').sqrt().mul(beam.spread).mul(instanceScale),
  );
  const route: Route = {
    start,
    legs,
    endOf: (leg) =>
      (target
        ? stack.parameters.pathPoint(target, leg)
        : start.add(stack.spaces.vector(beam.end, 'local', 'world'))
      ).add(miss.mul(leg.add(1).equals(legs).toFloat())),
  };

  const capIndex = index.sub(segments).sub(1);
  const [isCap, isEndCap] = [capIndex.atLeast(0), capIndex.atLeast(capSectors)];
  const point = isCap.select(isEndCap.select(segments, int(0)), index).toFloat();
  const places = vec4(vec3(-1, 0, 1).add(point).div(perLeg.toFloat()), legs.toFloat());
  const [previous, whole, next, length] = distancesTo(route, places).parts;
  const head = saturate(beam.head.overLife()).mul(length);
  const tail = saturate(beam.tail.overLife()).mul(length).min(head);
  const metres = whole.max(tail).min(head);
  const along = saturate(metres.sub(tail).mul(reciprocal(head.sub(tail))));
  const size = head.greater(tail).select(part('size').x, float(0));

  // A strip that is wider than its segments are long cannot turn with each. It is sheared sideways instead.
  const flatness = smoothstep(0.5, 1.2, size.mul(segments.toFloat()).mul(reciprocal(length)));
  const noise: Noise = {
    amplitude: beam.amplitude.overLife().mul(instanceScale),
    frequency: beam.frequency,
    roughness: beam.roughness,
    shift: beam.drift.mul(seconds),
    isSmooth: beam.smooth,
    seed: hashOf(state, 'beam.noise', mix(seconds.mul(beam.rate).toInt())),
    flatness,
    eye: parameters.load(broadcast(0), beamSlot.eye),
  };
  const window = size.mul(jointWidths).max(1e-3);
  const [before, here, after] = [
    metres.sub(window).min(previous).max(0),
    metres,
    metres.add(window).max(next).min(length),
  ].map((at) => placeAt(route, noise, at));
  const wayBetween = (from: Place, to: Place): Vec3 =>
    to.point.sub(from.point).lerp(to.straight.sub(from.straight), flatness);
  const [arriving, leaving] = [wayBetween(before, here), wayBetween(here, after)];
  const into = metres.greater(1e-4).select(arriving, leaving);
  const outOf = length.sub(metres).greater(1e-4).select(leaving, arriving);
  const width = size.mul(beam.widthOverBeam.at(along)).max(0);
  const sector = capIndex.sub(isEndCap.select(int(capSectors), int(0))).toFloat();
  const cap = vec3(sector.div(capSectors), isEndCap.select(float(-1), float(1)), 0);
  const u = beam.textureMode === 'stretch' ? along : metres.mul(reciprocal(instanceScale));

  const record = inCells(
    listing<string>(
      'beams',
      {
        width: packed('rough', isCap.select(width.max(1e-9).neg(), width)),
        place: here.point.add(origin),
        into: packed('signed', scaledToCube(isEndCap.select(into, isCap.select(outOf, into)))),
        outOf: packed('signed', isCap.select(cap, scaledToCube(outOf))),
        u: u.mul(beam.textureScale),
        tint: packed('bytes', part('tint').mul(beam.colorOverBeam.at(along)).map(saturate)),
        ...shadingOf(own, part),
      },
      particle.less(entriesIn(1)),
    ),
    index.equals(segments).not(),
  );
  const ofPoint = record.parts.filter(({ name }) => !own.shadingParts.includes(name));
  return {
    ...record,
    parts: [...record.parts, ...headPartsOf(ofPoint, record.words)],
    axes: 'view',
    isShared: true,
    shadingParts: own.shadingParts,
  };
}

export const beamKernelsOf = memoized((program: Program): BeamKernels => {
  const { stack, layout } = program;
  const own = ownRecordOf(program, stack.blueprint.system, false);
  const [append] = own.kernel.appends;
  const state = layout.load();
  const start = stack.spaces.pointToWorld(momentOf(stack, state, parameters.float(slot.lag)).position);
  const values = recordOf({ nodes: () => [...append.values, ...start.nodes(), ...layout.store(state)] });
  return {
    sources: { name: 'beam sources', appends: [{ ...append, values }] },
    record: beamRecord(program, own, values.length),
  };
});
