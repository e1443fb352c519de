import { lazy } from '../../base/lazy';
import { cull } from './cull';
import { defineFeature } from './feature';

export const farFaceCode = lazy(() => import('../far-face-code'));

/** Orders the faces within each mesh particle, for the blends whose order shows. It has no field of its own. */
export const farFaces = defineFeature({
  fields: cull.fields,
  isOn: ({ cull, blend }) => cull === 'none' && (blend === 'alpha' || blend === 'premultiplied'),
  formula: lazy(async () => (await farFaceCode.load()).farFacesFormula),
  values: (_, { model }) => model && farFaceCode.code.farFacesOf(model).values,
});
