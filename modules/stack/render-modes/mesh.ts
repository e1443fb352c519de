import { doc } from '../../fields/editor-only';
import { attribute } from '../../../shaders/language/shader/inputs';
import type { Vec3 } from '../../../shaders/language/vectors';
import { type Alignment, alignments } from '../../../shaders/particle/geometry/axes';
import { linearColor, placementOf } from '../../../shaders/particle/geometry/placement';
import { model } from '../../fields/fields';
import { modelRadius } from '../geometry';
import { defineRenderMode } from './render-mode';

/** A model at rest, with its vertex colours. */
export const mesh = defineRenderMode({
  fields: {
    model: model('builtin:box', { help: doc('A model file, `builtin:box`, `builtin:sphere` or `builtin:quad`.') }),
  },
  uses: ['alignment', 'pivot', 'flip', 'sortMode'],
  geometry: ({ model }, assets) => (model === '' ? undefined : assets?.model(model)?.rest),
  extent: ({ model, pivot }) => ({
    size: modelRadius(model) + Math.hypot(...pivot),
  }),
  record: (_, { size, rotation }) => ({ size, euler: rotation }),
  vertex({ pivot, alignment }: { pivot: Vec3; alignment: Alignment }, vertex) {
    const { origin, size, turned } = placementOf(vertex, alignments[alignment]);
    return {
      point: origin.add(turned(vertex.position.mul(size).add(pivot.mul(size.abs())))),
      normal: turned(attribute('normal', 3).xyz.mul(size).div(size.mul(size).max(1e-12))).unit(),
      isSolid: true,
      texturePoint: attribute('uv', 2).xy,
      color: linearColor(vertex.parts.tint).mul(linearColor(attribute('color', 4))),
    };
  },
  values: ({ pivot }, alignment) => ({ pivot, alignment }),
});
