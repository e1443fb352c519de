import { largestValue } from '../fields/curves';
import { allSystems, type Effect } from '../format/effect';
import { linksOf } from '../format/links';

/** Whether some of it shows only while it moves. A sub-emitter is carried by its parent's particles, and needs no help. */
export function emitsByDistance(effect: Effect): boolean {
  const all = allSystems(effect);
  const carried = new Set(linksOf(all).flatMap(({ subEmitters }) => subEmitters));
  return all.some(
    ({ system, ancestors }, index) =>
      system.emission.enabled &&
      largestValue(system.emission.rateOverDistance) > 0 &&
      !carried.has(index) &&
      [system, ...ancestors].every(({ active }) => active),
  );
}
