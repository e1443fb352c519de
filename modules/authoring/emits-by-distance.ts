import { largestValue } from '../fields/curves';
import { allSystems, type Effect, isSwitchedOn, type System } from '../format/effect';
import { linksOf } from '../format/links';

function needsMotion({ emission, main, trails }: System): boolean {
  // As an imported trail renderer is: a particle that stays on the effect, and leaves its trail in the world.
  const isTrailHead =
    trails.enabled && trails.worldSpace && main.simulationSpace === 'local' && largestValue(main.startSpeed) === 0;
  return emission.enabled && (largestValue(emission.rateOverDistance) > 0 || isTrailHead);
}

/** Whether some of it shows only while it moves. A sub-emitter is carried by its parent's particles, and needs no help. */
export function emitsByDistance(effect: Effect): boolean {
  const all = allSystems(effect);
  const carried = new Set(linksOf(all).flatMap(({ subEmitters }) => subEmitters));
  return all.some(
    ({ system, ancestors }, index) => needsMotion(system) && !carried.has(index) && isSwitchedOn({ system, ancestors }),
  );
}
