/** What the features that are layers share. */
import { type Lazy, lazy } from '../base/lazy';

export const layerCode = lazy(() => import('./layer-code'));

type LayerCode = typeof layerCode.code;

/** They load together, since a material seldom has only one. */
export const layerFormula = <Name extends keyof LayerCode>(name: Name): Lazy<LayerCode[Name]> =>
  lazy(async () => (await layerCode.load())[name]);

/** A layer's formula wraps its image. */
export const repeats = [true, true];
