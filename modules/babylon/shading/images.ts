import { allSystems, type Effect } from '../../format/effect';
import { dissolves, type MaterialSettings } from '../../stack/material-fields';
import { mayCrop } from '../cropping/may-crop';
import { readCoverage } from '../cropping/read-coverage';
import type { Image } from '../textures/image';
import type { TextureLibrary } from '../texture-library';
import { inUse } from './feature';

export interface MaterialImages {
  readonly sprite: Image;
  readonly noise?: Image;
  readonly normals?: Image;
}

/** Starts loading on first use, and gives `undefined` until all are there. */
export function imagesOf(settings: MaterialSettings, textures: TextureLibrary): MaterialImages | undefined {
  const noise = dissolves(settings) ? settings.dissolve.noiseTexture : '';
  const normals = inUse(settings, 'distortionTexture');
  // A premultiplied image is weighted already, and one whose alpha is ignored must not be.
  const isAsStored = settings.blend === 'premultiplied' || settings.alphaSource === 'brightness';
  const images = {
    sprite: textures.get(settings.texture, isAsStored ? 'color' : 'weightedColor'),
    ...(noise && { noise: textures.get(noise, 'noise') }),
    ...(normals && { normals: textures.get(normals, 'data') }),
  };
  return Object.values(images).every(Boolean) ? (images as MaterialImages) : undefined;
}

export function startLoadingImages(effect: Effect, textures: TextureLibrary): void {
  for (const { system } of allSystems(effect)) {
    imagesOf(system.material, textures);
    imagesOf(system.trailMaterial, textures);
  }
  // Outlines are found now, and not in the frame in which the effect first plays.
  void textures.whenLoaded().then(() => {
    for (const { system } of allSystems(effect)) {
      const images = mayCrop(system) && imagesOf(system.material, textures);
      if (images) readCoverage(images.sprite.texture);
    }
  });
}
