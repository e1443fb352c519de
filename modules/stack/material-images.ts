import type { Reading } from '../assets/images/reading';
import { dissolves, inUse, type MaterialSettings } from './material-fields';

export interface ImageUse {
  readonly reference: string;
  readonly reading: Reading;
}

/** By their names in the shader. */
export type Images<Image> = { readonly sprite: Image } & Readonly<Record<string, Image>>;

export function imageUsesOf(settings: MaterialSettings): Images<ImageUse> {
  const noise = dissolves(settings) ? settings.dissolve.noiseTexture : '';
  const normals = inUse(settings, 'distortionTexture');
  // A premultiplied image is weighted already, and one whose alpha is ignored must not be.
  const isAsStored = settings.blend === 'premultiplied' || settings.alphaSource === 'brightness';
  return {
    sprite: { reference: settings.texture, reading: isAsStored ? 'color' : 'weightedColor' },
    ...(noise && { noise: { reference: noise, reading: 'noise' } }),
    ...(normals && { normals: { reference: normals, reading: 'data' } }),
  };
}

/** Asks the library for each, which starts it loading, and gives `undefined` until all are there. */
export function imagesOf<Image>(
  uses: Images<ImageUse>,
  library: { get(reference: string, reading: Reading): Image | undefined },
): Images<Image> | undefined {
  const images = Object.entries(uses).map(([name, use]) => [name, library.get(use.reference, use.reading)]);
  return images.every(([, image]) => image) ? Object.fromEntries(images) : undefined;
}
