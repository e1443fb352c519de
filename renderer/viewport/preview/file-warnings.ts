import type { AssetWarning } from '../../../modules/simulation/asset-library';
import { allSystems, type Effect } from '../../../modules/format/effect';
import { stackEntries } from '../../../modules/stack/stack';
import type { Studio } from './studio';

function refersTo(effect: Effect, reference: string): boolean {
  return allSystems(effect).some(({ system }) =>
    stackEntries.some(([name]) => Object.values(system[name]).includes(reference)),
  );
}

/** Of the textures and models that the effect names. */
export function fileWarnings({ assets, textures }: Studio, effect: Effect): AssetWarning[] {
  const ofAssets = assets.warningsFor(effect);
  // A shape's texture is also loaded for its thumbnail, and one warning is enough.
  const isNews = (reference: string): boolean => !ofAssets.some((warning) => warning.reference === reference);
  const ofTextures = textures.warnings.filter(({ reference }) => refersTo(effect, reference) && isNews(reference));
  return [...ofTextures.map((warning) => ({ ...warning, kind: 'image' as const })), ...ofAssets];
}
