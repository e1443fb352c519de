/** How far along its arc, its edge or its list of vertices a shape puts each birth. */
import { reciprocal } from '../../../shaders/language/math';
import { bool, type Float, float } from '../../../shaders/language/scalars';
import type { BirthContext } from '../module';
import { isMesh, isRound, type ShapeInputs, type ShapeValues, type Sweep, type SweepMode } from './fields';
import { rareShapeCode } from './rare-code';

/** Rounding must not drop a birth that is exactly on a multiple of the spread into the slot before. */
const nudge = 1e-5;

export function sweepOf({
  shapeType,
  meshShapeType,
}: Pick<ShapeValues, 'shapeType' | 'meshShapeType'>): Sweep | undefined {
  if (isRound(shapeType)) return 'arc';
  if (shapeType === 'singleSidedEdge') return 'radius';
  return isMesh(shapeType) && meshShapeType !== 'triangle' ? 'meshSpawn' : undefined;
}

const modeOf = { arc: 'arcMode', radius: 'radiusMode', meshSpawn: 'meshSpawnMode' } as const;

export function sweepModeOf(shape: ShapeValues): SweepMode {
  const sweep = sweepOf(shape);
  return sweep ? shape[modeOf[sweep]] : 'random';
}

/** Whether births move along it as time passes. */
export function sweeps(shape: ShapeValues): boolean {
  const mode = sweepModeOf(shape);
  return mode === 'loop' || mode === 'pingPong';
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
  const share =
    mode === 'random'
      ? random
      : rareShapeCode.code.unsnapped(mode, snaps.select(float(nudge), lift), isClosed, context);
  const snapped = share.mul(reciprocal(spread)).floor().mul(spread).add(lift);
  return snaps.select(snapped, share).min(1);
}
