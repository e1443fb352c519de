import type { ModelLoader } from '../../assets/models/model-loader';
import { builtinModel } from '../../simulation/builtin-models';

export const babylonModels: ModelLoader = {
  builtin: builtinModel,
  load: async (...file) => (await import('./load-model')).loadModel(...file),
};
