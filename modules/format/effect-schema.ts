/** The schema of a whole `.vfx` file, assembled from the fields. */
import { dissolveFields, meshFields } from '../stack/mesh-dissolve';
import { isRecord, listOf, prepared, record, shapeOf, withDefault } from '../fields/schema';
import { limits } from '../base/limits';
import { bareMesh } from './bare-mesh';
import { containerShape, playbackSchema } from './nesting';
import { parameterShape } from './parameters';
import { effectSchemaWith, transformSchema } from './system-schema';

/** A centre or a hit that is given is meant to be used, unless `centerMode` says otherwise. */
function withCenterMode(input: unknown): unknown {
  const has = (name: string): boolean =>
    isRecord(input) && Object.keys(input).some((key) => key.toLowerCase() === name);
  if (has('centermode') || !(has('center') || has('hittriangle'))) return input;
  return { ...(input as object), centerMode: has('hittriangle') ? 'hit' : 'point' };
}

const mesh = record({
  ...shapeOf(meshFields),
  transform: transformSchema,
  dissolve: withDefault(prepared(withCenterMode, record(shapeOf(dissolveFields))), bareMesh().dissolve),
});

export const effectSchema = effectSchemaWith(
  { ...parameterShape, meshes: listOf(mesh, 0, limits.meshes) },
  { playback: playbackSchema },
  containerShape,
);
