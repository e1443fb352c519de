/** How far along its arc, its edge or its list of vertices a shape puts each birth. */
import { evaluateCurve } from '../../fields/curves';
import { fract, pingPong, reciprocal } from '../../../shaders/language/math';
import { bool, type Bool, type Float, float } from '../../../shaders/language/scalars';
import type { BirthContext, FeedContext } from '../module';
import { isMesh, isRound, type ShapeInputs, type ShapeValues, type SweepMode } from './fields';

type Sweep = 'arc' | 'radius' | 'meshSpawn';

/** Rounding must not drop a birth that is exactly on a multiple of the spread into the slot before. */
const nudge = 1e-5;
/** Degrees. A narrower arc is swept as fast as this one. */
const narrowestArc = 1e-3;

function sweepOf({ shapeType, meshShapeType }: Pick<ShapeValues, 'shapeType' | 'meshShapeType'>): Sweep | undefined {
  if (isRound(shapeType)) return 'arc';
  if (shapeType === 'singleSidedEdge') return 'radius';
  return isMesh(shapeType) && meshShapeType !== 'triangle' ? 'meshSpawn' : undefined;
}

const modeOf = { arc: 'arcMode', radius: 'radiusMode', meshSpawn: 'meshSpawnMode' } as const;
const speedOf = { arc: 'arcSpeed', radius: 'radiusSpeed', meshSpawn: 'meshSpawnSpeed' } as const;

/** Whether births move along it as time passes. */
export function sweeps(shape: ShapeValues): boolean {
  const sweep = sweepOf(shape);
  return !!sweep && (shape[modeOf[sweep]] === 'loop' || shape[modeOf[sweep]] === 'pingPong');
}

/**
 * Integrates the speed in doubles and hands over the step's start and advance, in passes. The phase is kept within one
 * trip there and back, so it is as exact after hours as at first.
 */
export function feedSweep(shape: ShapeValues, host: FeedContext): void {
  const phase = host.recall(0);
  const sweep = sweepOf(shape)!;
  const speed = evaluateCurve(shape[speedOf[sweep]], host.loopPhase, 0.5);
  const advance = speed * host.seconds * (sweep === 'arc' ? 360 / Math.max(shape.arc, narrowestArc) : 1);
  host.write(phase);
  host.write(advance);
  host.remember(0, (phase + advance) % 2);
}

function unsnapped(mode: SweepMode, lift: Float, isClosed: Bool, context: BirthContext): Float {
  const phase = (): Float => context.hostInputs.float(1).mul(context.fraction).add(context.hostInputs.float(0));
  if (mode === 'loop') return fract(phase().add(lift));
  if (mode === 'pingPong') return pingPong(phase()).add(lift);
  const gaps = context.burstSize.sub(isClosed.select(float(0), float(1)));
  return context.placeInBurst.div(gaps.max(1)).add(lift);
}

/** From 0 to 1. */
export function sweptShare(shape: ShapeInputs, context: BirthContext): Float {
  const sweep = sweepOf(shape);
  const random = context.random(sweep === 'arc' ? 'arc' : 'x');
  if (!sweep) return random;
  const mode = shape[modeOf[sweep]];
  const spread = shape[`${sweep}Spread`];
  const snaps = spread.greater(nudge);
  // Where the two ends are one place, a burst leaves the last out. A list of vertices has no place at its end.
  const isClosed = sweep === 'arc' ? shape.arc.atLeast(360) : bool(sweep === 'meshSpawn');
  const lift = sweep === 'meshSpawn' ? float(nudge / 100) : float(0);
  const share = mode === 'random' ? random : unsnapped(mode, snaps.select(float(nudge), lift), isClosed, context);
  const snapped = share.mul(reciprocal(spread)).floor().mul(spread).add(lift);
  return snaps.select(snapped, share).min(1);
}
