import { lazy } from '../../base/lazy';
import { doc } from '../../fields/editor-only';
import { model } from '../../fields/fields';
import { modelRadius } from '../geometry';
import type { MeshValues } from '../mesh-drawing';
import { defineRenderMode } from './render-mode';

export const meshDrawing = lazy(() => import('../mesh-drawing'));

/** A model at rest, with its vertex colours. */
export const mesh = defineRenderMode({
  fields: {
    model: model('builtin:box', { help: doc('A model file, `builtin:box`, `builtin:sphere` or `builtin:quad`.') }),
  },
  uses: ['alignment', 'pivot', 'flip', 'sortMode'],
  geometry({ model }, assets) {
    const rest = model === '' ? undefined : assets?.model(model)?.rest;
    return rest && meshDrawing.code.geometryOf(rest);
  },
  extent: ({ model, pivot }) => ({
    size: modelRadius(model) + Math.hypot(...pivot),
  }),
  record: (_, { size, rotation }) => ({ size, euler: rotation }),
  vertex: (values: MeshValues, vertex) => meshDrawing.code.placeVertex(values, vertex),
  values: ({ pivot }, alignment) => ({ pivot, alignment }),
});
