/** The kernels that step per-particle trails. */
import {
  type Append,
  Struct,
  entriesIn,
  itemIndex,
  type Kernel,
  lookup,
  recordOf,
} from '../../../shaders/language/kernel';
import { bool, type Bool, type Float, float, type Int, int } from '../../../shaders/language/scalars';
import { broadcast, type Vec3, vec4 } from '../../../shaders/language/vectors';
import { flagOf } from '../../stack/events';
import { trails } from '../../stack/trails';
import * as attributes from '../../stack/attributes';
import type { ParticleState } from '../../stack/attributes';
import { type BoundStack, randomOf } from '../../compiler/bound-stack';
import { momentOf } from '../../compiler/moment';
import type { Program } from '../../compiler/program';
import { parameters, slot } from '../../stack/slots';
import { endPosition } from '../../compiler/step-events';
import { originShift } from '../../compiler/shift-origin';
import { trailPlace } from '../../compiler/trail-marks';
import type { System } from '../../format/effect';
import {
  buffers,
  entryAt,
  keptLooks,
  loadAge,
  loadEntry,
  loadPoint,
  loadTrail,
  type Point,
  point,
  type Trail,
  trailOf,
  trailWordsOf,
} from './trail-records';

const speed = parameters.float(slot.speed);
const oneIf = (condition: Bool): Int => condition.select(int(1), int(0));

function appending(
  name: string,
  mode: Append['mode'],
  when: Bool,
  { first: _, ...parts }: Trail & { first?: Int },
): Kernel {
  return { name, appends: [{ mode, layout: 'records', when, values: recordOf(parts.count, new Struct(parts)) }] };
}

/** A point goes once the one after it has run out too, so the tail always has a segment to shorten. */
function expiredPoints(first: Int, lifetime: Float): Int {
  const hasRunOut = (place: number): Int => oneIf(loadAge(first.add(place)).add(speed).atLeast(lifetime));
  return hasRunOut(1).add(hasRunOut(2));
}

/** A trail's points are spaced so that this many last its whole lifetime. Fewer `maxPoints` cut it short on purpose. */
const leastBudget = trails.fields.maxPoints.default;

/** The least time between points, in steps. The first half of the points come freely, and the rest are spread out. */
function pointInterval(old: Trail & { first: Int }, lifetime: Float, maxPoints: Int): Float {
  const budget = maxPoints.max(leastBudget).toFloat();
  const spare = budget.sub(old.count.toFloat());
  const untilFreed = lifetime.sub(loadAge(old.first.add(1)));
  const interval = untilFreed.div(spare.max(1e-3)).max(lifetime.div(budget));
  return spare.mul(2).less(budget).select(interval, float(0));
}

/** A particle's trail after this step. The old tip stays as a point only if it is far enough from the one before. */
function follow(stack: BoundStack, state: ParticleState, tipInWorld?: Vec3): Trail {
  const { system } = stack.blueprint;
  const { time, look, position } = momentOf(stack, state);
  const inputs = stack.inputsOf('trails', state, time)!;
  const space = inputs.worldSpace ? 'world' : 'simulation';
  const tip = tipInWorld
    ? stack.spaces.point(tipInWorld, 'world', space)
    : stack.spaces.point(position, 'simulation', space);
  const lifetime = inputs.lifetime
    .overLife()
    .mul(state.get(attributes.lifetime))
    .mul(inputs.sizeAffectsLifetime ? look.size.x : 1);
  const [idLow, idHigh] = [state.get(attributes.idLow), state.get(attributes.idHigh)];
  const teleports = inputs.worldSpace && stack.spaces.simulation !== 'world' ? parameters.int(slot.teleports) : int(0);

  const place = state.get(trailPlace).sub(1);
  const old = loadTrail(system, buffers.trails, place);
  const isSame = old.idLow.equals(idLow).and(old.idHigh.equals(idHigh)).and(old.teleports.equals(teleports));
  const continues = place
    .atLeast(0)
    .and(place.less(entriesIn(buffers.trails)))
    .and(isSame)
    .and(old.count.greater(0));

  const staysAsPoint = old.tip.parts.distance
    .sub(old.standing.parts.distance)
    .atLeast(inputs.minVertexDistance.max(1e-6))
    .and(old.standingAge.atLeast(pointInterval(old, lifetime, inputs.maxPoints)));
  const staying = old.count.sub(1).add(oneIf(staysAsPoint));
  const dropped = expiredPoints(old.first, lifetime).min(staying.sub(1)).max(staying.add(1).sub(inputs.maxPoints));
  const kept = continues.select(staying.sub(dropped), int(0));

  const start = stack.spaces.point(momentOf(stack, state, float(1)).position, 'simulation', space);
  const standing = continues.select(
    staysAsPoint.select(old.tip, old.standing),
    new Struct({ position: start, distance: float(0) }),
  );
  const { position: behind, distance } = standing.parts;
  const aged = continues.select(speed, state.get(attributes.age).min(speed));
  const hasTrail = randomOf(state, 'trails.ratio').less(inputs.ratio);
  return {
    ...{ idLow, idHigh, teleports, standing, lifetime },
    count: hasTrail.select(kept.max(1).add(1), int(0)),
    carried: new Struct({ aged, from: old.first.add(dropped), kept }),
    standingAge: continues.and(staysAsPoint.not()).select(old.standingAge, float(0)).add(aged),
    tip: new Struct({ position: tip, distance: distance.add(tip.sub(behind).length()) }),
    move: tip.sub(continues.select(old.tip.parts.position, start)),
    isOrphan: int(tipInWorld ? 1 : 0),
    looks: keptLooks(system, look),
    width: inputs.sizeAffectsWidth ? look.size.x : float(1),
    color: inputs.colorOverLifetime.overLife().mul(inputs.inheritParticleColor ? look.color : vec4(broadcast(1), 1)),
  };
}

function runOutKernel(system: System): Kernel {
  const old = loadTrail(system, buffers.trails, itemIndex());
  const tipAge = loadAge(old.first.add(old.count).sub(1)).add(speed);
  const dropped = expiredPoints(old.first, old.lifetime).min(old.count.sub(2));
  const kept = old.count.sub(dropped);
  const lasts = old.isOrphan.greater(0).and(tipAge.less(old.lifetime));
  return appending('trails run out', 'replace', lasts, {
    ...old,
    count: kept,
    carried: new Struct({ aged: speed, from: old.first.add(dropped), kept }),
    move: broadcast(0),
  });
}

/** It looks up the new trails and the old points, and writes the points and their ages. */
function pointsKernel(system: System): Kernel {
  const owner = lookup(buffers.trails).recordOfItem(entriesIn(buffers.trails), trailWordsOf(system));
  const { first, carried, standing, tip } = loadTrail(system, buffers.trails, owner);
  const { aged, from, kept } = carried.parts;
  const place = itemIndex().sub(first);
  const isOld = place.less(kept);
  const laid = isOld.select(loadPoint(from.add(place)), place.equals(0).select(standing, tip));
  const age = isOld.select(loadAge(from.add(place)), float(0)).add(place.less(kept.max(1)).select(aged, float(0)));
  return {
    name: 'trail points',
    expands: buffers.trails,
    appends: [
      { mode: 'replace', layout: 'records', when: bool(true), values: recordOf(laid) },
      { mode: 'replace', layout: 'columns', when: bool(true), values: age.nodes() },
    ],
  };
}

/** Over the trails and over the points, each its own lookup: they copy them, as seen from a new origin. */
export function shiftKernels({ stack }: Program): Kernel[] {
  const { first, ...old } = loadTrail(stack.blueprint.system, 1, itemIndex());
  const shifted = ({ parts }: Point): Point => new Struct({ ...parts, position: parts.position.add(originShift) });
  return [
    recordOf(first, new Struct({ ...old, standing: shifted(old.standing), tip: shifted(old.tip) })),
    recordOf(shifted(loadEntry(1, point, itemIndex()))),
  ].map((values) => ({
    name: 'shift trails',
    appends: [{ mode: 'replace', layout: 'records', when: bool(true), values }],
  }));
}

export interface GrowthKernels {
  /** Over the particles: one trail for each, empty if it has none, so that their places match. */
  readonly living: Kernel;
  /** Over the old trails, the events and the two together: trails whose particles are dead. */
  readonly orphans?: { readonly runOut: Kernel; readonly bereave: Kernel; readonly join: Kernel };
  readonly points: Kernel;
}

export function growthKernels({ stack, layout, events }: Program): GrowthKernels {
  const { system } = stack.blueprint;
  const kernels = {
    living: appending('trails', 'replace', bool(true), follow(stack, layout.load())),
    points: pointsKernel(system),
  };
  if (system.trails.dieWithParticles) return kernels;
  const happened = events!.load();
  const last = follow(stack, layout.load(), happened.get(endPosition));
  const orphans = {
    runOut: runOutKernel(system),
    bereave: appending('trails bereave', 'extend', happened.has(flagOf('death')).and(last.count.greater(0)), last),
    join: appending(
      'trails join',
      'extend',
      bool(true),
      entryAt(buffers.trails, trailWordsOf(system), itemIndex()).load(trailOf(system), 1).parts,
    ),
  };
  return { ...kernels, orphans };
}
