/**
 * The fixed start of the parameters: what the host tells a system's kernels for each job. Offsets are in words. They are
 * constants, so that the build writes each number in its place.
 */

/** Position (3), rotation (4) and scale (3). */
const pose = 10;

/** Where the executor has put the settings, as an offset from here. */
export const settings = 0;
export const systemKey = settings + 1;
export const stepSeconds = systemKey + 1;
/** `simulationSpeed`: how many steps of age one step brings. */
export const speed = stepSeconds + 1;
export const ticksPerStep = speed + 1;
/** These two are a `Handover`'s, with the slack in steps of age. */
export const lifeSlack = ticksPerStep + 1;
export const showsUnborn = lifeSlack + 1;
/** How many steps the drawn moment lies behind the state. */
export const lag = showsUnborn + 1;
/** Of the instance. The poses include the scale already. */
export const tint = lag + 1;
export const scale = tint + 4;
/** The point from which kernels measure the world. Only what is drawn has it added. */
export const origin = scale + 1;
export const originShift = origin + 3;
/** From here up to `view`, only the emitter's scale is written for a kernel that reads no other. */
export const emitter = originShift + 3;
export const previousEmitter = emitter + pose;
/** The emitter's skewed axes, and the rows of their inverse. */
export const skew = previousEmitter + pose;
/** What particles ride on in custom space. */
export const space = skew + 18;
export const previousSpace = space + pose;
export const shapeScale = previousSpace + pose;
export const shapeSkew = shapeScale + 3;
export const emitterVelocity = shapeSkew + 9;
export const teleports = emitterVelocity + 3;
/** Whether particles have moved in their stream since the trails were last built. */
export const movedSinceTrails = teleports + 1;
export const stepsPerSecond = movedSinceTrails + 1;
/** How far into a tick the step ends. */
export const tickPhase = stepsPerSecond + 1;
export const loopPhase = tickPhase + 1;
/** Seconds since the system was played, at the end of the step. */
export const time = loopPhase + 1;
/** For drawing, which says what goes here. */
export const view = time + 1;
export const firstId = view + 8;
export const runs = firstId + 1;
export const runCount = runs + 1;
/** Tells one call of a manual sub-emitter from the next. */
export const manualCall = runCount + 1;
/** A flag, then the id of the one particle to fire from. */
export const manualParticle = manualCall + 1;
/** The `bit` of each override that `emit` has given, and where their values start. */
export const overridden = manualParticle + 3;
export const overrides = overridden + 1;
export const words = overrides + 1;
