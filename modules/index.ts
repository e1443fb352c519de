export { loadEffect, setParticleBudget } from './babylon/api';
export type { EffectInstance, EffectPrefab, InstanceOptions, MeshHandle, SpawnOptions } from './babylon/api';
export { bakeHeightField, setSceneWorld } from './babylon/world';
export * from './runtime/public';
export type { LoadOptions } from './runtime/api';
