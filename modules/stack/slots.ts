/** The fixed start of the parameters: what the host tells a system's kernels for each job. Offsets are in words. */
import { Address } from '../../shaders/language/kernel';

let taken = 0;
const take = (words: number): number => (taken += words) - words;

/** Position (3), rotation (4) and scale (3). */
const pose = (): number => take(10);

export const slot = {
  /** Where the executor has put the settings, as an offset from here. */
  settings: take(1),
  systemKey: take(1),
  stepSeconds: take(1),
  stepsPerSecond: take(1),
  /** `simulationSpeed`: how many steps of age one step brings. */
  speed: take(1),
  ticksPerStep: take(1),
  /** How far into a tick the step ends. */
  tickPhase: take(1),
  /** These two are a `Handover`'s, with the slack in steps of age. */
  lifeSlack: take(1),
  showsUnborn: take(1),
  loopPhase: take(1),
  /** Seconds since the system was played, at the end of the step. */
  time: take(1),
  /** How many steps the drawn moment lies behind the state. */
  lag: take(1),
  /** Of the instance. The poses include the scale already. */
  tint: take(4),
  scale: take(1),
  /** The point from which kernels measure the world. Only what is drawn has it added. */
  origin: take(3),
  originShift: take(3),
  emitter: pose(),
  previousEmitter: pose(),
  /** The emitter's skewed axes, and the rows of their inverse. */
  skew: take(18),
  /** What particles ride on in custom space. */
  space: pose(),
  previousSpace: pose(),
  shapeScale: take(3),
  shapeSkew: take(9),
  emitterVelocity: take(3),
  teleports: take(1),
  /** Whether particles have moved in their stream since the trails were last built. */
  movedSinceTrails: take(1),
  /** For drawing, which says what goes here. */
  view: take(8),
  firstId: take(1),
  runs: take(1),
  runCount: take(1),
  /** Tells one call of a manual sub-emitter from the next. */
  manualCall: take(1),
  /** A flag, then the id of the one particle to fire from. */
  manualParticle: take(3),
  /** The `bit` of each override that `emit` has given, and where their values start. */
  overridden: take(1),
  overrides: take(1),
  words: taken,
};

export let overrideWords = 0;
let bits = 0;

/** The lower values, and then the upper ones. */
const override = (width: number): { bit: number; word: number } => ({
  bit: 1 << bits++,
  word: (overrideWords += 2 * width) - 2 * width,
});

export const overrideSlot = {
  position: override(3),
  velocity: override(3),
  randomDirection: override(1),
  startLifetime: override(1),
  startSize: override(1),
  startSize3D: override(3),
  startColor: override(4),
  rotation: override(1),
  rotation3D: override(3),
  angularVelocity: override(1),
  angularVelocity3D: override(3),
  applyShapeToPosition: override(0),
};

/** A run is a row of births, evenly spaced in time. */
export const run = { firstBirth: 0, count: 1, fraction: 2, fractionStep: 3, phase: 4, phaseStep: 5, words: 6 };

export const parameters = new Address();

/** The values of the system's fields, which all instances of a prefab share. */
export const settings = parameters.plus(parameters.int(slot.settings));

/** The lookups of a birth job. */
export const birthLookups = { table: 1, requests: 2 };
/** Of any job that steps particles over a height field. */
export const groundLookup = 3;
