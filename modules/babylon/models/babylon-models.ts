import type { ModelLoader } from '../../assets/models/model-loader';
import { builtinModel } from './builtin-models';
import { gameModels } from './game-models';

/** For tools, with the built-in models always at hand. */
export const babylonModels: ModelLoader = { ...gameModels, builtin: builtinModel };
