import type { EffectAssets } from '../../simulation/asset-library';
import type { Downloads } from './downloads';
import type { TextureLibrary } from './texture-library';

/** What the instances of a prefab share. */
export interface EffectFiles {
  readonly textures: TextureLibrary;
  /** A tool may leave them out, for an effect with no models. */
  readonly assets?: EffectAssets;
}

export interface PrefabFiles extends Required<EffectFiles> {
  readonly downloads: Downloads;
}

/** Frees what no other prefab of the scene holds, and what is still on its way. */
export function release({ downloads, textures, assets }: Partial<PrefabFiles>): void {
  downloads?.release();
  textures?.clear();
  assets?.clear();
}
