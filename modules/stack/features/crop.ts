import { cropFormula } from '../../../shaders/particle/features/crop';
import { defineFeature } from './feature';
import { flipbookFields, sheetOf } from './flipbook';

/** Cuts the empty parts off a quad that is drawn with the octagon. It goes by the flipbook's field, and has none of its own. */
export const crop = defineFeature({
  fields: flipbookFields,
  formula: cropFormula,
  values({ flipbookBlending }, draw) {
    if (!draw.outlines) return undefined;
    const sheet = sheetOf(draw, flipbookBlending);
    const [columns, rows] = sheet?.tiles ?? [1, 1];
    // The coarser of two mip levels has texels of under 2 pixels, and filtering reaches 1.5 of them. Where a sheet's
    // levels do not end with its tiles, its margin moves a sample by 2 more.
    const filterReach = sheet && sheet.levels[1] > sheet.levels[0] ? 7 : 3;
    return {
      texels: [draw.sprite.width / columns, draw.sprite.height / rows],
      filterReach,
      outlines: draw.outlines,
      sheet,
    };
  },
});
