import type { Reading } from '../assets/images/reading';
import { memoized } from '../base/memoized';
import { featuresOf, leavesOf, type MaterialSettings, needsOf, settingsInUse } from './material-fields';

export interface ImageUse {
  /** Such as `dissolve.noiseTexture`. */
  readonly field: string;
  readonly reference: string;
  readonly reading: Reading;
  /** Along X and Y. Where it does not say, the image repeats if the geometry's own points leave 0 to 1. */
  readonly repeats?: readonly (boolean | undefined)[];
}

/** By their names in the shader. */
export type Images<Image> = { readonly sprite: Image } & Readonly<Record<string, Image>>;

export const imageName = (field: string): string =>
  field === 'texture' ? 'sprite' : `${field.replaceAll('.', '_')}Image`;

/** The image fields of the features that are on. One that is empty is left out, except the sprite, which is then a dot. */
export const imageUsesOf = memoized((settings: MaterialSettings): Images<ImageUse> => {
  const used = settingsInUse(settings);
  const uses: Record<string, ImageUse> = {};
  for (const [, { fields, sampling }] of featuresOf(settings))
    for (const [field, { kind }, reference] of leavesOf(fields, used))
      if (kind === 'image' && (reference || field === 'texture'))
        uses[imageName(field)] = { field, reference: reference as string, reading: 'data', ...sampling?.(used, field) };
  const { repeatsX, repeatsY } = needsOf(settings);
  const repeats = [repeatsX, repeatsY].map((isSo) => (used.wrap === 'auto' ? isSo : !!isSo));
  return { ...uses, sprite: { ...uses.sprite, repeats } };
});

/** Asks the library for each, which starts it loading, and gives `undefined` until all are there. */
export function imagesOf<Image>(
  uses: Images<ImageUse>,
  library: { get(reference: string, reading: Reading): Image | undefined },
): Images<Image> | undefined {
  const images = Object.entries(uses).map(([name, use]) => [name, library.get(use.reference, use.reading)]);
  return images.every(([, image]) => image) ? Object.fromEntries(images) : undefined;
}
