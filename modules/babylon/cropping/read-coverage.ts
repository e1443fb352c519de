import type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { memoized } from '../../base/memoized';
import { type Coverage, coverageOf, type CoverageReading } from '../../compiler/cropping/coverage';

/** Reading back a larger one would stall the game. */
const mostTexels = 4096 * 4096;

async function read(texture: Texture): Promise<Coverage | undefined> {
  const { width, height } = texture.getSize();
  if (width * height > mostTexels) return undefined;
  const scene = texture.getScene()!;
  const pending = {};
  scene.addPendingData(pending);
  // From the GPU, since a canvas loses the colour of transparent texels. It fails, or comes short, if the texture or the engine goes first.
  const texels = await texture.readPixels()?.catch(() => undefined);
  scene.removePendingData(pending);
  if (!texels || texels.byteLength < 4 * width * height) return undefined;
  const coverage = coverageOf(texels as Uint8Array, width, height);
  // A lost context reads as blank.
  return coverage.cells.some(Boolean) ? coverage : undefined;
}

/** Starts on first use. The scene is not ready until it ends. */
export const readCoverage = memoized((texture: Texture) => {
  const reading: CoverageReading = { done: read(texture).then((coverage) => void (reading.coverage = coverage)) };
  return reading;
});
