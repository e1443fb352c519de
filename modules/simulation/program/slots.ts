/** The fixed start of the parameter buffer: what the host tells a system's kernels at each step. Offsets are in words. */
import { Address } from '../../kernel/kernel';

let taken = 0;
const take = (words: number): number => (taken += words) - words;

/** A flag, then the lower values, then the upper ones. */
const override = (width: number): number => take(1 + 2 * width);

/** Position (3), rotation (4) and scale (3). */
const pose = (): number => take(10);

export const slot = {
  systemKey: take(1),
  stepSeconds: take(1),
  stepsPerSecond: take(1),
  loopPhase: take(1),
  /** How many steps the drawn moment lies behind the state. */
  lag: take(1),
  pose: pose(),
  previousPose: pose(),
  /** The low 32 bits, then the rest. */
  firstId: take(2),
  runs: take(1),
  runCount: take(1),
  runSearchSteps: take(1),
  overrides: taken,
  position: override(3),
  velocity: override(3),
  randomDirection: override(1),
  startLifetime: override(1),
  startSize: override(1),
  startColor: override(4),
  rotation: override(1),
  applyShapeToPosition: take(1),
  words: taken,
};

/** A run is a row of births, evenly spaced in time. */
export const run = { firstBirth: 0, fraction: 1, fractionStep: 2, phase: 3, phaseStep: 4, words: 5 };

export const parameters = new Address();
