import type { EffectSimulation } from '../../simulation/effect-simulation';
import type { EffectFiles } from '../prefab/effect-files';
import type { SceneEffects } from '../scene-effects';
import type { InstanceView } from './instance-view';

/** Settles when an instance's next frame will be whole. The scene is then lit as if this were its only effect. */
export async function whenReady(
  view: InstanceView,
  simulation: EffectSimulation,
  effects: SceneEffects,
  { textures, assets }: EffectFiles,
): Promise<void> {
  const { backlog } = simulation;
  const { systemViews } = view;
  if (!backlog.isBehind) view.prepare();
  await Promise.all([textures.whenLoaded(), assets?.whenLoaded()]);
  await backlog.whenDone();
  view.veil = undefined;
  view.prepare();
  // An edit that waited may have named further files.
  await Promise.all([textures.whenLoaded(), assets?.whenLoaded()]);
  view.prepare();
  effects.lookThrough(effects.adapter.activeCamera());
  const isReady = (): boolean => [view.meshes, ...systemViews.all].map((part) => part?.ready ?? true).every(Boolean);
  while (!isReady()) await new Promise((resume) => setTimeout(resume, 5));
  await effects.adapter.compileMaterials();
  for (const system of systemViews.all) system.offerLights();
  effects.lights?.shine();
}
