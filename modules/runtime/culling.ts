import type { System } from '../format/effect';
import type { EffectPlan } from '../simulation/plan/effect-plan';

export type Culling = Exclude<System['main']['cullingMode'], 'automatic'>;

/** From the one that changes least. */
const modes: readonly Culling[] = ['alwaysSimulate', 'pauseAndCatchup', 'pause'];

/** An effect has one clock, so it follows the most careful of its top-level systems. */
export function cullingOf({ all }: EffectPlan): Culling {
  const automatic = all.some(({ system }) => system.main.loop) ? 'pause' : 'alwaysSimulate';
  const asks = (mode: Culling): boolean =>
    all.some(
      ({ system: { main }, ancestors }) =>
        ancestors.length === 0 && (main.cullingMode === 'automatic' ? automatic : main.cullingMode) === mode,
    );
  return modes.find(asks) ?? 'alwaysSimulate';
}
