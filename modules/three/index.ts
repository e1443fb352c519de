export { disposeEffects, loadEffect, setParticleBudget, updateEffects } from './api';
export type { EffectInstance, EffectPrefab, InstanceOptions, LoadOptions, MeshHandle, SpawnOptions } from './api';
export { bakeHeightField, setSceneWorld } from './world';
export * from '../runtime/public';
