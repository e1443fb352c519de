import { builtinPrefix } from '../../modules/prefab/references';

export const offeredModels = ['box', 'sphere', 'quad', 'cylinder', 'capsule'].map((name) => builtinPrefix + name);
