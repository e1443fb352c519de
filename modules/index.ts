export { bakeHeightField, loadEffect, setParticleBudget, setSceneWorld } from './babylon/api';
export type { EffectInstance, EffectPrefab, InstanceOptions, MeshHandle, SpawnOptions } from './babylon/api';
export * from './runtime/public';
export type { LoadOptions } from './runtime/api';
