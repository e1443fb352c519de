/** The kernels that thread ribbons through particles, in world space and at the drawn moment. */
import { bisect, Struct, entriesIn, itemIndex, type Kernel, recordOf } from '../../../shaders/language/kernel';
import { saturate } from '../../../shaders/language/math';
import { bool, type Bool, type Float, float, type Int, int } from '../../../shaders/language/scalars';
import { broadcast, vec4 } from '../../../shaders/language/vectors';
import { idHigh, idLow, ParticleState } from '../../stack/attributes';
import type { DrawRecord } from '../../compiler/draw-record';
import { momentOf } from '../../compiler/moment';
import type { Program } from '../../compiler/program';
import { parentKey, splitsRibbons, teleportsAtBirth } from '../../compiler/trail-marks';
import type { System } from '../../format/effect';
import { parameters, slot } from '../../stack/slots';
import { anyTime, type End, endListing, segmentRecord, tangentAt } from './segment-ends';
import { entryAt, keptLooks, type Looks } from './trail-records';

const knotParts = {
  position: broadcast(0),
  width: float(0),
  color: vec4(broadcast(0), 0),
  idLow: int(0),
  idHigh: int(0),
  teleports: int(0),
};
type Knot = Struct<typeof knotParts & { looks: Looks }>;
const knotOf = (system: System): Knot => new Struct({ ...knotParts, looks: keptLooks(system) });

/** Where ribbons are split, each knot is followed by its parent's key. */
export const knotWordsOf = (system: System): number =>
  recordOf(knotOf(system), ...(splitsRibbons(system) ? [int(0)] : [])).length;

/** Over the particles. Sorting by it brings each parent's knots together, still in order of birth. */
export function parentKeysKernel({ layout }: Program): Kernel {
  const values = layout.load().get(parentKey).nodes();
  return { name: 'ribbon keys', appends: [{ mode: 'replace', layout: 'columns', when: bool(true), values }] };
}

/** Over the particles: each as a knot of its ribbon. */
export function knotKernel({ stack, layout }: Program): Kernel {
  const state = layout.load();
  const { time, look, position } = momentOf(stack, state, parameters.float(slot.lag));
  const inputs = stack.inputsOf('trails', state, time)!;
  const record: Knot = new Struct({
    position: stack.spaces.pointToWorld(position),
    width: inputs.sizeAffectsWidth ? look.size.x : float(1),
    color: inputs.colorOverLifetime.overLife().mul(inputs.inheritParticleColor ? look.color : vec4(broadcast(1), 1)),
    looks: keptLooks(stack.blueprint.system, look),
    idLow: state.get(idLow),
    idHigh: state.get(idHigh),
    teleports: state.get(teleportsAtBirth),
  });
  const values = recordOf(record, ...(splitsRibbons(stack.blueprint.system) ? [state.get(parentKey)] : []));
  return { name: 'knots', appends: [{ mode: 'replace', layout: 'records', when: bool(true), values }] };
}

/** The first and the last knot that this one can share a ribbon with. */
function siblingsIn(system: System): { first: Int; last: Int } {
  const count = entriesIn(1);
  if (!splitsRibbons(system)) return { first: int(0), last: count.sub(1) };
  const keyAt = (index: Int): Int => entryAt(1, knotWordsOf(system), index).int(knotOf(system).nodes().length);
  const isSibling = (index: Int): Bool => keyAt(index).equals(keyAt(itemIndex()));
  const fromEnd = (index: Int): Int => count.sub(1).sub(index);
  return {
    first: fromEnd(
      bisect(count, (index) =>
        fromEnd(index)
          .atLeast(itemIndex())
          .or(isSibling(fromEnd(index))),
      ),
    ),
    last: bisect(count, (index) => index.atMost(itemIndex()).or(isSibling(index))),
  };
}

/** Over the knots, which are also its lookup: each joins the next younger one of its ribbon. */
export function ribbonSegments({ stack }: Program): DrawRecord {
  const {
    ribbonCount,
    attachRibbonsToTransform: attached,
    textureMode,
  } = stack.inputsOf('trails', new ParticleState(), anyTime)!;
  const { system } = stack.blueprint;
  const knotAt = (index: Int): Knot => entryAt(1, knotWordsOf(system), index).load(knotOf(system));
  const own = knotAt(itemIndex());
  const { first, last } = siblingsIn(system);
  const teleportsNow = stack.spaces.simulation === 'local' ? int(0) : parameters.int(slot.teleports);
  const emitter = new Struct({ ...own.parts, position: stack.spaces.emitter.position, teleports: teleportsNow });
  const neighbour = (ribbonSteps: number): { isJoined: Bool; knot: Knot } => {
    const index = itemIndex().add(ribbonCount.mul(ribbonSteps));
    const isParticle = index.atMost(last);
    const found = attached ? isParticle.select(knotAt(index), emitter) : knotAt(index);
    const isJoined = index
      .atLeast(first)
      .and(attached ? bool(true) : isParticle)
      .and(found.parts.teleports.equals(own.parts.teleports));
    return { isJoined, knot: found };
  };
  const [older, younger, beyond] = [-1, 1, 2].map(neighbour);
  const other = younger.isJoined.select(younger.knot, own);
  const knots = [older.isJoined.select(older.knot, own), own, other, beyond.isJoined.select(beyond.knot, other)].map(
    ({ parts }) => parts,
  );

  const inRibbon = (particles: Int): Float => particles.toFloat().add(0.5).div(ribbonCount.toFloat()).floor();
  const toHead = inRibbon(last.sub(itemIndex())).add(Number(attached));
  const segments = toHead.add(inRibbon(itemIndex().sub(first))).max(1);
  const ends = [1, 2].map((i): End => {
    const fromHead = toHead.sub(i - 1);
    const along = saturate(fromHead.div(segments));
    const u = textureMode === 'stretch' || textureMode === 'distributePerSegment' ? along : fromHead;
    return {
      ...knots[i],
      along,
      u,
      tangent: tangentAt(knots[i - 1].position, knots[i].position, knots[i + 1].position),
    };
  });
  return segmentRecord(endListing(stack, ends[0], younger.isJoined), endListing(stack, ends[1], bool(false)));
}
