/** The schema of a whole `.vfx` file, assembled from the fields. */
import * as v from 'valibot';
import { dissolveFields, meshFields } from '../stack/mesh-dissolve';
import {
  exactly,
  isRecord,
  listOf,
  optional,
  prepared,
  record,
  type Schema,
  shapeOf,
  textUpTo,
  toggle,
  withDefault,
} from '../fields/schema';
import { complaint } from '../fields/validate';
import { limits } from '../base/limits';
import { stackEntries } from '../stack/stack';
import { bareMesh, bareSystem, effectFields, formatName, formatVersion, systemFields, transformFields } from './effect';

const bare = bareSystem();

const modules = stackEntries.map(([name, { fields, alwaysOn }]): [string, Schema] => {
  const enabled = withDefault(alwaysOn ? exactly(true) : toggle, true);
  return [name, withDefault(record({ enabled, ...shapeOf(fields) }), bare[name])];
});

const systems: Schema = withDefault(
  v.array(
    v.lazy(() => system),
    complaint('expected a list,'),
  ),
  [],
);

const system: Schema = record({
  ...shapeOf(systemFields),
  transform: withDefault(record(shapeOf(transformFields)), bare.transform),
  ...Object.fromEntries(modules),
  children: systems,
});

/** A centre or a hit that is given is meant to be used, unless `centerMode` says otherwise. */
function withCenterMode(input: unknown): unknown {
  const has = (name: string): boolean =>
    isRecord(input) && Object.keys(input).some((key) => key.toLowerCase() === name);
  if (has('centermode') || !(has('center') || has('hittriangle'))) return input;
  return { ...(input as object), centerMode: has('hittriangle') ? 'hit' : 'point' };
}

const mesh = record({
  ...shapeOf(meshFields),
  transform: withDefault(record(shapeOf(transformFields)), bare.transform),
  dissolve: withDefault(prepared(withCenterMode, record(shapeOf(dissolveFields))), bareMesh().dissolve),
});

export const effectSchema = record({
  $schema: optional(textUpTo(limits.pathLength)),
  format: exactly(formatName),
  version: exactly(formatVersion),
  ...shapeOf(effectFields),
  systems,
  meshes: withDefault(listOf(mesh, 0, limits.meshes), []),
});
