import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { SystemMeasurement } from '../../../modules/authoring/check/measurement';
import { measureSprite } from '../../../modules/authoring/check/sprite-measurement';
import { shownChannels, tilesOf } from '../../../modules/compiler/cropping/sprite-outlines';
import type { TextureLibrary } from '../../../modules/babylon/texture-library';
import { drawnImagesOf } from '../../../modules/format/drawn-images';
import type { System } from '../../../modules/format/effect';
import { imagesOf, imageUsesOf } from '../../../modules/stack/material-images';
import { drawsParticles } from '../../../modules/stack/render-modes/render-modes';

/** Four bytes a texel, and a third more for mip maps. */
function bytesOf(textures: readonly BaseTexture[]): number {
  const uploaded = new Set(textures.flatMap((texture) => texture.getInternalTexture() ?? []));
  return [...uploaded].reduce(
    (sum, { width, height, generateMipMaps }) => sum + Math.round(4 * width * height * (generateMipMaps ? 4 / 3 : 1)),
    0,
  );
}

/** With those of models. Screen-sized targets, the table of materials and Babylon's own are shared by everything in a game. */
export function sceneTextureBytes(scene: Scene): number {
  return bytesOf(
    scene.textures.filter(
      (texture) =>
        !texture.isRenderTarget && texture.name !== 'kunai materials' && texture !== scene.environmentBRDFTexture,
    ),
  );
}

/** Call it once the textures are loaded. */
export async function measureTextures(
  system: System,
  textures: TextureLibrary,
): Promise<Pick<SystemMeasurement, 'textureBytes' | 'sprite'>> {
  const { material, renderer } = system;
  const all = drawnImagesOf(system).map(({ reference, reading }) => textures.get(reference, reading)!);
  const textureBytes = bytesOf(all.map(({ texture }) => texture));
  const isFaulty = textures.warnings.some(({ reference }) => reference === material.texture);
  if (isFaulty || !drawsParticles({ renderer })) return { textureBytes };
  const images = imagesOf(imageUsesOf(material), textures)!;
  const { texture, hasAlpha } = images.sprite;
  const texels = (await texture.readPixels()) as Uint8Array;
  const shown = shownChannels(material, images.sprite);
  return {
    textureBytes,
    sprite: measureSprite({ texels, ...texture.getSize(), hasAlpha, shown, tiles: tilesOf(system) }),
  };
}
