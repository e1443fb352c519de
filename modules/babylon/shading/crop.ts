import type { Scene } from '@babylonjs/core/scene.js';
import { memoized } from '../../base/memoized';
import type { Coverage } from '../../compiler/cropping/coverage';
import { outlineFloats, outlinesOf, wholeQuads } from '../../compiler/cropping/outlines';
import { readCoverage } from '../cropping/read-coverage';
import type { Feature, Shading } from './feature';
import { sheetLevels, tilesOf } from './sheet';
import { shownChannels } from './sprite';

/** For measuring: a scene is cropped as if it had this many times its resolution. At 0 its quads are whole. */
export const cropResolutions = new WeakMap<Scene, number>();

const wholeQuad = wholeQuads.subarray(0, outlineFloats);
const outlinesKnown = memoized<Coverage, Map<number, Float32Array>>(() => new Map());

function currentOutlines(shading: Shading): Float32Array {
  const { coverage } = readCoverage(shading.images.sprite.texture);
  if (!coverage || cropResolutions.get(shading.mesh.getScene()) === 0)
    return shading.system.textureSheetAnimation.enabled ? wholeQuads : wholeQuad;
  const [tilesX, tilesY] = tilesOf(shading.system);
  const shown = shownChannels(shading.settings, shading.images.sprite);
  const [known, key] = [outlinesKnown(coverage), (tilesX << 16) | (tilesY << 2) | shown];
  if (!known.has(key)) known.set(key, outlinesOf(coverage, shown, tilesX, tilesY));
  return known.get(key)!;
}

/**
 * How many pixels' worth a texel's colour can spread. The coarser of two mip levels has texels of under 2 pixels, and
 * filtering reaches 1.5 of them. Where a sheet's levels do not end with its tiles, its margin moves a sample by 2 more.
 */
function filterReach(shading: Shading): number {
  if (!shading.system.textureSheetAnimation.enabled) return 3;
  const [aligned, last] = sheetLevels(shading);
  return last > aligned ? 7 : 3;
}

/** Cuts the empty parts off a billboard that is drawn with the octagon. */
export const crop: Feature = {
  chunks: ['particle/shading/tiles', 'particle/crop'],
  uniforms: ['outlines', 'cropSizes', 'filterReach'],
  defines({ mesh, images }) {
    const isOctagon = mesh.getTotalVertices() === 8;
    // Asking starts it, so that it is there by the first frame.
    if (isOctagon) readCoverage(images.sprite.texture);
    return { CROPPED: isOctagon };
  },
  bind(effect, shading) {
    const scene = shading.mesh.getScene();
    const engine = scene.getEngine();
    const { viewport } = scene.activeCamera!;
    const times = cropResolutions.get(scene) || 1;
    const { width, height } = shading.images.sprite.texture.getSize();
    const [tilesX, tilesY] = tilesOf(shading.system);
    const [across, up] = [engine.getRenderWidth() * viewport.width, engine.getRenderHeight() * viewport.height];
    effect.setFloatArray4('outlines', currentOutlines(shading));
    effect.setFloat4('cropSizes', width / tilesX, height / tilesY, across * times, up * times);
    effect.setFloat('filterReach', filterReach(shading));
  },
};
