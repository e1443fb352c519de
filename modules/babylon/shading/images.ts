import { allSystems, type Effect } from '../../format/effect';
import { type Images, imagesOf, imageUsesOf } from '../../stack/material-images';
import { mayCrop } from '../../compiler/may-crop';
import { readCoverage } from '../cropping/read-coverage';
import type { Image } from '../textures/image';
import type { TextureLibrary } from '../texture-library';

export type MaterialImages = Images<Image>;

export function startLoadingImages(effect: Effect, textures: TextureLibrary): void {
  for (const { system } of allSystems(effect)) {
    imagesOf(imageUsesOf(system.material), textures);
    imagesOf(imageUsesOf(system.trailMaterial), textures);
  }
  // Outlines are found now, and not in the frame in which the effect first plays.
  void textures.whenLoaded().then(() => {
    for (const { system } of allSystems(effect)) {
      const images = mayCrop(system) && imagesOf(imageUsesOf(system.material), textures);
      if (images) readCoverage(images.sprite.texture);
    }
  });
}
