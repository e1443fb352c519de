/** Where the host and kernels find each parameter of a job, in words. */
import { Address } from '../../shaders/language/kernel';
import * as slot from './fixed-slots';

export { slot };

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
