import { lazy } from '../../base/lazy';
import { doc } from '../../fields/editor-only';
import { toggle } from '../../fields/fields';
import type { sheetValues } from '../flipbook-code';
import { defineFeature, type Draw } from './feature';

const flipbookCode = lazy(() => import('../flipbook-code'));

export const sheetOf = ({ sheet, sprite }: Draw, blendsFrames: boolean): ReturnType<typeof sheetValues> | undefined =>
  sheet && flipbookCode.code.sheetValues(sheet, sprite, blendsFrames);

export const flipbookFields = {
  flipbookBlending: toggle(false, { help: doc('Fades each frame of a texture sheet into the next.') }),
};

/** Shows the frames that Texture Sheet Animation picks. */
export const flipbook = defineFeature({
  fields: flipbookFields,
  formula: lazy(async () => (await flipbookCode.load()).flipbookFormula),
  values: ({ flipbookBlending }, draw) => sheetOf(draw, flipbookBlending),
});
