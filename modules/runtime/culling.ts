import { memoized } from '../base/memoized';
import { allSystems, type Effect, type System } from '../format/effect';

export type Culling = Exclude<System['main']['cullingMode'], 'automatic'>;

/** From the one that changes least. */
const modes: readonly Culling[] = ['alwaysSimulate', 'pauseAndCatchup', 'pause'];

/** An effect has one clock, so it follows the most careful of its top-level systems. Meshes go on dissolving. */
export const cullingOf = memoized((effect: Effect): Culling => {
  const loops = allSystems(effect).some(({ system }) => system.main.loop);
  const automatic = loops ? 'pause' : 'alwaysSimulate';
  const asked = effect.systems.map(({ main }) => (main.cullingMode === 'automatic' ? automatic : main.cullingMode));
  return (effect.meshes.length === 0 && modes.find((mode) => asked.includes(mode))) || 'alwaysSimulate';
});
