import type { ReadBytes } from '../../assets/read-bytes';
import { assetsUsedBy } from '../../format/asset-uses';
import type { Effect } from '../../format/effect';
import type { AssetLibrary } from '../../simulation/asset-library';
import { loadAllCode } from '../../simulation/needed-code';

/** The code that plays effects, and the models and pixels that this one asks for, if it asks for any. */
export async function loadAssets(effect: Effect, readBytes: ReadBytes): Promise<AssetLibrary | undefined> {
  await loadAllCode();
  // Importing Babylon takes longer than simulating most effects.
  if (assetsUsedBy(effect).length === 0) return undefined;
  const { AssetLibrary } = await import('../../simulation/asset-library');
  const { babylonModels } = await import('../../babylon/models/babylon-models');
  const assets = new AssetLibrary(readBytes, babylonModels);
  await assets.load(effect);
  return assets;
}
