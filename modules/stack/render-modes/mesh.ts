import { lazy } from '../../base/lazy';
import { doc } from '../../fields/editor-only';
import { group, list, model, number, vector } from '../../fields/fields';
import { modelRadius } from '../geometry';
import type { MeshValues } from '../mesh-drawing';
import { isRing, ringFields, ringModel, ringRadius } from '../ring';
import { defineRenderMode } from './render-mode';

export const meshDrawing = lazy(() => import('../mesh-drawing'));

const modelField = model('builtin:box', {
  help: doc('A model file, or `builtin:` and `box`, `sphere`, `dome`, `ring`, `quad`, `cylinder` or `capsule`.'),
});
const weight = number(1, { min: 0, help: doc("This model's share of the particles, against the other weights.") });

/** A model at rest, with its vertex colours. */
export const mesh = defineRenderMode({
  fields: {
    model: modelField,
    ring: group(ringFields, {
      onHost: true,
      when: { model: [ringModel] },
      help: doc('A band round the Z axis: a disc, a crescent, a cone or a tube. U runs along it and V across.'),
    }),
    modelScale: vector([1, 1, 1], { help: doc('Scales the models along their own axes.') }),
    modelWeight: weight,
    otherModels: list(
      { model: modelField, weight },
      { maxLength: 3, help: doc('Each particle takes one of the models at random, by their weights.') },
    ),
  },
  uses: ['alignment', 'allowRoll', 'pivot', 'flip', 'sortMode'],
  geometry: (settings, assets) => meshDrawing.code.geometryOf(settings, assets),
  extent(settings) {
    const { ring, otherModels, modelScale, pivot } = settings;
    const radii = [settings, ...otherModels].map(({ model }) =>
      isRing(model) ? ringRadius(ring) : modelRadius(model),
    );
    return { size: (Math.max(...radii) + Math.hypot(...pivot)) * Math.max(...modelScale.map(Math.abs), 1e-9) };
  },
  record({ modelScale, modelWeight, otherModels }, { size, rotation, random }) {
    const weights = [modelWeight, ...otherModels.map(({ weight }) => weight)];
    const parts = weights.length > 1 ? { model: meshDrawing.code.pickModel(weights, random('model')) } : undefined;
    return { size: size.mul(modelScale), euler: rotation, parts };
  },
  vertex: (values: MeshValues, vertex) => meshDrawing.code.placeVertex(values, vertex),
  surface: (values, shading) => meshDrawing.code.shadeSurface(values, shading),
  values: (settings, alignment) => ({
    pivot: settings.pivot,
    alignment,
    ring: meshDrawing.code.ringValuesOf(settings),
  }),
});
