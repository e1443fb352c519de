import { doc } from '../../fields/editor-only';
import { Clock } from '../../../shaders/language/shader/values';
import { tilingFormula } from '../../../shaders/particle/features/tiling';
import { type Values, vector } from '../../fields/fields';
import { defineFeature } from './feature';

const fields = {
  tiling: vector([1, 1], { help: doc('How many times the texture repeats; with a texture sheet, its frame.') }),
  offset: vector([0, 0], { help: doc('Is added to the texture coordinates, after tiling.') }),
  scroll: vector([0, 0], {
    unit: doc('/s'),
    help: doc('Is added to the offset for each second that the system has played.'),
  }),
};

function movedAxes({ tiling, offset, scroll }: Values<typeof fields>): boolean[] {
  return tiling.map((times, axis) => times !== 1 || offset[axis] !== 0 || scroll[axis] !== 0);
}

export const tiling = defineFeature({
  fields,
  isOn: (settings) => movedAxes(settings).includes(true),
  needs(settings) {
    const [repeatsX, repeatsY] = movedAxes(settings);
    return { repeatsX, repeatsY };
  },
  formula: tilingFormula,
  values: ({ tiling, offset, scroll }) => ({
    tiling,
    // Whole repeats are dropped, or a 32-bit float would lose the texels after hours of scrolling.
    offset: offset.map((start, axis) => (scroll[axis] ? new Clock(start, scroll[axis], 1) : start % 1)),
  }),
});
