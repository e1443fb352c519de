import { withDrawnSizes } from '../../modules/geometry/drawn-sizes';
import { editorWorld } from '../../modules/geometry/editor-world';
import { allSystems, type Effect, mapSystems } from '../../modules/prefab/effect';
import type { Assets } from '../../modules/simulation/assets';
import { EffectSimulation } from '../../modules/simulation/effect-simulation';
import type { SystemState } from '../../modules/simulation/system-simulation';
import { firstPassSeconds } from './timing';

const particleBudget = 20_000;
const stepBudget = 360;
const moments = [0.1, 0.25, 0.5, 0.75, 1];

/** Each system's particles from several moments of an effect, cheap for any effect: where to aim the camera. */
export async function survey(effect: Effect, assets: Assets): Promise<SystemState[][]> {
  const share = Math.ceil(particleBudget / allSystems(effect).length);
  const thinned = mapSystems(effect, (system) => ({
    ...system,
    main: { ...system.main, maxParticles: Math.min(system.main.maxParticles, share) },
  }));
  const seconds = Math.min(firstPassSeconds(effect), stepBudget * effect.step);
  const simulation = new EffectSimulation(thinned, { backend: 'cpu', record: true, assets, world: editorWorld });
  try {
    const states: SystemState[][] = [];
    for (const moment of moments) {
      simulation.seek(moment * seconds);
      states.push(withDrawnSizes(await simulation.read(), effect, assets));
    }
    return states;
  } finally {
    simulation.dispose();
  }
}
