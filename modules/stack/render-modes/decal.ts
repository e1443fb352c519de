import { vec3 } from '../../../shaders/language/vectors';
import type { DecalValues } from '../../../shaders/particle/geometry/decal';
import { lazy } from '../../base/lazy';
import { doc } from '../../fields/editor-only';
import { group, range, toggle } from '../../fields/fields';
import { quad } from '../geometry';
import { defineRenderMode } from './render-mode';

export const decalCode = lazy(() => import('../../../shaders/particle/geometry/decal'));

const cosine = (degrees: number): number => Math.cos((degrees * Math.PI) / 180);

/** A picture with its top toward +Z, projected down on the solid things in a box. Size Z is the box's height. */
export const decal = defineRenderMode({
  fields: {
    decal: group(
      {
        project: toggle(true, { help: doc("Off draws it flat at the box's middle, and needs no depth of the scene.") }),
        fadeAngles: range([50, 80], {
          unit: doc('°'),
          min: 0,
          max: 180,
          when: { project: [true] },
          help: doc('It is whole on slopes up to the first angle, and gone on those past the second.'),
        }),
      },
      { onHost: true, help: doc('How the picture lies on the scene.') },
    ),
  },
  uses: ['alignment', 'pivot', 'flip', 'sortMode'],
  plane: 'ground',
  isProjected: ({ decal }) => decal.project,
  geometry: () => quad,
  extent: ({ pivot }) => ({ size: Math.sqrt(3) / 2 + Math.hypot(...pivot) }),
  record: (_, { size, rotation: { x, y, z } }) => ({ size, euler: vec3(x, y, z.neg()), liesFlat: true }),
  vertex: (values: DecalValues, vertex) => decalCode.code.decalCorner(values, vertex),
  surface: (values, shading) => decalCode.code.decalSurface(values, shading),
  values: ({ pivot, decal: { project, fadeAngles } }) => ({
    pivot,
    facing: project ? [cosine(Math.min(...fadeAngles)), cosine(Math.max(...fadeAngles)) - 1e-3] : undefined,
  }),
});
