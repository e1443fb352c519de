/** The sweeps that are not random: Loop, Ping Pong and Burst Spread. */
import { fract, pingPong } from '../../../shaders/language/math';
import { type Bool, type Float, float } from '../../../shaders/language/scalars';
import { evaluateCurve } from '../../fields/curves';
import type { BirthContext, FeedContext } from '../module';
import type { ShapeValues, Sweep, SweepMode } from './fields';

/** Degrees. A narrower arc is swept as fast as this one. */
const narrowestArc = 1e-3;

const speedOf = { arc: 'arcSpeed', radius: 'radiusSpeed', meshSpawn: 'meshSpawnSpeed' } as const;

/**
 * Integrates the speed in doubles and hands over the step's start and advance, in passes. The phase is kept within one
 * trip there and back, so it is as exact after hours as at first.
 */
export function feedSweep(shape: ShapeValues, sweep: Sweep, host: FeedContext): void {
  const phase = host.recall(0);
  const speed = evaluateCurve(shape[speedOf[sweep]], host.loopPhase, 0.5, host);
  const advance = speed * host.seconds * (sweep === 'arc' ? 360 / Math.max(shape.arc, narrowestArc) : 1);
  host.write(phase);
  host.write(advance);
  host.remember(0, (phase + advance) % 2);
}

export function unsnapped(mode: SweepMode, lift: Float, isClosed: Bool, context: BirthContext): Float {
  const phase = (): Float => context.hostInputs.float(1).mul(context.fraction).add(context.hostInputs.float(0));
  if (mode === 'loop') return fract(phase().add(lift));
  if (mode === 'pingPong') return pingPong(phase()).add(lift);
  const gaps = context.burstSize.sub(isClosed.select(float(0), float(1)));
  return context.placeInBurst.div(gaps.max(1)).add(lift);
}
