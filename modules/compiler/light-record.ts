import { memoized } from '../base/memoized';
import { type Listing, listing } from './listing';
import { presentNow } from './present';
import type { Program } from './program';

/** Where each part starts, in words. */
export const lightRecord = { position: 0, range: 3, color: 4, intensity: 7, words: 8 };

/** Lists the particles that carry a light, in order of birth. Only for a system with Lights on. */
export const lightListingOf = memoized((program: Program): Listing<string> => {
  const { position, unborn, light } = presentNow(program);
  const { lit, range, color, intensity } = light!;
  return listing('lights', { position, range, color, intensity }, lit.and(unborn.not()));
});
