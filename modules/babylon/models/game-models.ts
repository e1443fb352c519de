import type { ModelLoader } from '../../assets/models/model-loader';
import { lazy } from '../../base/lazy';

export const builtinCode = lazy(() => import('./builtin-models'));

/** A built-in model is there at once if its code has been loaded. */
export const gameModels: ModelLoader = {
  builtin: (name) =>
    builtinCode.loaded?.builtinModel(name) ?? builtinCode.load().then((code) => code.builtinModel(name)),
  load: async (...file) => (await import('./load-model')).loadModel(...file),
};
