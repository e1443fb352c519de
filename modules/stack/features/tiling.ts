import { Clock } from '../../../shaders/language/shader/values';
import { tilingFormula } from '../../../shaders/particle/features/tiling';
import { movedAxes } from '../image-placement';
import { defineFeature } from './feature';
import { uv } from './uv';

/** The part of `uv` that most moving sprites need, with a shorter row and no code to load. */
export const tiling = defineFeature({
  fields: uv.fields,
  isOn: (settings) => movedAxes(settings).includes(true) && !uv.isOn!(settings),
  needs: uv.needs,
  formula: tilingFormula,
  values: ({ tiling, offset, scroll }) => ({
    tiling,
    // Whole repeats are dropped, or a 32-bit float would lose the texels after hours of scrolling.
    offset: offset.map((start, axis) => (scroll[axis] ? new Clock(start, scroll[axis], 1) : start % 1)),
  }),
});
