import type { AssetLibrary } from '../../simulation/asset-library';
import type { TextureLibrary } from './texture-library';

/** What the instances of a prefab share. */
export interface EffectFiles {
  readonly textures: TextureLibrary;
  /** A tool may leave them out, for an effect with no models. */
  readonly assets?: AssetLibrary;
}
