/** One world for all the effects of a scene. A game that sets none downloads none of this. */
import { checkWorld } from '../simulation/effect-simulation';
import type { EffectPlan } from '../simulation/plan/effect-plan';
import { emptyWorld, type World, type WorldInput } from '../stack/world';
import type { SceneEffects } from './scene-effects';

const meetsWorld = ({ systems }: EffectPlan): boolean =>
  systems.some(({ hitsWorld, system }) => hitsWorld || system.trigger.enabled || system.externalForces.enabled);

class SceneWorld {
  world = emptyWorld;

  /** An instance's own lists come first. One that meets nothing is left with no world, which keeps it cheap. */
  around(own: World, plan: EffectPlan): World {
    const { world } = this;
    if (own === emptyWorld) return meetsWorld(plan) ? world : own;
    return {
      colliders: [...own.colliders, ...world.colliders],
      triggers: [...own.triggers, ...world.triggers],
      forceFields: [...own.forceFields, ...world.forceFields],
      heightField: own.heightField ?? world.heightField,
    };
  }
}

/** Replaces the parts that are given. Throws a `FieldError`, and then changes nothing. */
export function setWorldOf(effects: SceneEffects, lists: WorldInput): void {
  const world = checkWorld({ ...effects.world?.world, ...lists });
  (effects.world ??= new SceneWorld()).world = world;
  for (const { simulation } of effects.instances) if (meetsWorld(simulation.plan)) simulation.renewWorld();
}
