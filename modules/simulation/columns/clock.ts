/** The first columns of a system's row. */

/** Seeds every random value of the system. */
export const key = 0;
/** Its `simulationSpeed`, except while a prewarm hurries it, and the length of a step in its own seconds. */
export const speed = key + 1;
export const stepSeconds = speed + 1;
/** Multiplies rates and bursts. */
export const rate = stepSeconds + 1;
/** How far the emitter moves in the step. */
export const distance = rate + 1;
/** Seconds since the play, and within the loop. */
export const time = distance + 1;
export const loopTime = time + 1;
export const delay = loopTime + 1;
export const overrun = delay + 1;
/** Counts on from play to play, so that each play rolls its own dice. */
export const loops = overrun + 1;
/** Of emission, since the reset. Each has its own draw of a random rate. */
export const ticks = loops + 1;
/** The part of a birth that each rate has built up. */
export const owed = ticks + 1;
export const columns = owed + 2;
