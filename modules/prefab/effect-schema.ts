/** The schema of a whole `.vfx` file, assembled from the fields. */
import * as z from 'zod/mini';
import { record, type Schema, shapeOf } from '../fields/schema';
import { stackEntries } from '../stack/stack';
import { bareSystem, effectFields, formatName, formatVersion, systemFields, transformFields } from './effect';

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

export const effectSchema = record({
  format: z.literal(formatName),
  version: z.literal(formatVersion),
  ...shapeOf(effectFields),
  systems,
  meshes: z.optional(z.array(z.unknown().check(z.refine(() => false, 'no meshes, since Kunai cannot play them yet')))),
});
