/** The schema of a whole `.vfx` file, assembled from the fields. */
import * as z from 'zod/mini';
import { dissolveFields, meshFields } from '../stack/mesh-dissolve';
import { isRecord, listOf, record, type Schema, shapeOf } from '../fields/schema';
import { limits } from '../base/limits';
import { stackEntries } from '../stack/stack';
import { bareMesh, bareSystem, effectFields, formatName, formatVersion, systemFields, transformFields } from './effect';

const bare = bareSystem();

const modules = stackEntries.map(([name, { fields, alwaysOn }]): [string, Schema] => {
  const enabled = z._default(alwaysOn ? z.literal(true) : z.boolean(), true);
  return [name, z._default(record({ enabled, ...shapeOf(fields) }), bare[name])];
});

const systems: Schema = z._default(z.array(z.lazy(() => system)), []);

const system: Schema = record({
  ...shapeOf(systemFields),
  transform: z._default(record(shapeOf(transformFields)), bare.transform),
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
  transform: z._default(record(shapeOf(transformFields)), bare.transform),
  dissolve: z._default(z.pipe(z.transform(withCenterMode), record(shapeOf(dissolveFields))), bareMesh().dissolve),
});

export const effectSchema = record({
  $schema: z.optional(z.string().check(z.maxLength(limits.pathLength))),
  format: z.literal(formatName),
  version: z.literal(formatVersion),
  ...shapeOf(effectFields),
  systems,
  meshes: z._default(listOf(mesh, 0, limits.meshes), []),
});
