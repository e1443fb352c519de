import { vec3 } from '../../../shaders/language/vectors';
import { type Alignment, alignments } from '../../../shaders/particle/geometry/axes';
import { quadCorner, type QuadValues } from '../../../shaders/particle/geometry/quad';
import { quadMode } from './quad-mode';
import { defineRenderMode } from './render-mode';

export const billboard = defineRenderMode({
  ...quadMode,
  uses: ['alignment', 'allowRoll', ...quadMode.uses],
  plane: 'screen',
  record: (_, { size, rotation: { x, y, z } }) => ({ size, roll: z, euler: vec3(x, y, z.neg()) }),
  vertex: (values: QuadValues & { alignment: Alignment }, vertex) =>
    quadCorner(values, vertex, alignments[values.alignment]),
  values: (settings, alignment) => ({ ...quadMode.values(settings), alignment }),
});
