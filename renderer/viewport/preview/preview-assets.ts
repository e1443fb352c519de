import { assetUses } from '../../../modules/format/asset-uses';
import type { Effect } from '../../../modules/format/effect';
import { referencedFiles } from '../../../modules/format/references';
import type { AssetWarning } from '../../../modules/simulation/asset-library';
import type { EffectDocument } from '../../document/effect-document';
import type { FrameLoop } from './frame-loop';

function names(effect: Effect, reference: string): boolean {
  return referencedFiles(effect).includes(reference) || assetUses(effect).some((use) => use.reference === reference);
}

/** The textures and models that the preview has loaded, and those that it could not. */
export class PreviewAssets {
  constructor(
    private readonly document: EffectDocument,
    private readonly loop: FrameLoop,
  ) {}

  get warnings(): AssetWarning[] {
    const { scene } = this.loop;
    if (!scene) return [];
    const effect = this.document.expanded;
    const ofAssets = scene.assets.warningsFor(effect);
    // A shape's texture is also loaded for its thumbnail, and one warning is enough.
    const isNews = (reference: string): boolean => !ofAssets.some((warning) => warning.reference === reference);
    const ofTextures = scene.textures.warnings.filter(({ reference }) => names(effect, reference) && isNews(reference));
    return [...ofTextures.map((warning) => ({ ...warning, kind: 'image' as const })), ...ofAssets];
  }

  /** Whether an image has been read and found sound, and so is safe to decode again. */
  isLoaded(reference: string): boolean {
    return this.loop.scene?.textures.get(reference) !== undefined && !this.isFaulty(reference);
  }

  isFaulty(reference: string): boolean {
    return this.warnings.some((warning) => warning.reference === reference && warning.kind !== 'animation');
  }

  reload(): void {
    this.loop.scene?.textures.clear();
    this.loop.scene?.assets.clear();
    this.loop.request({ reload: true });
  }
}
