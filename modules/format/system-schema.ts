/** The schema of a `.vfx` file apart from its meshes, assembled from the fields. */
import {
  exactly,
  listOf,
  optional,
  record,
  recursive,
  type Schema,
  shapeOf,
  textUpTo,
  toggle,
  withDefault,
} from '../fields/schema';
import { limits } from '../base/limits';
import { stackEntries } from '../stack/stack';
import { bareSystem, effectFields, formatName, formatVersion, systemFields, transformFields } from './effect';

const bare = bareSystem();

export const transformSchema = withDefault(record(shapeOf(transformFields)), bare.transform);

const modules = stackEntries.map(([name, { fields, alwaysOn }]): [string, Schema] => {
  const enabled = withDefault(alwaysOn ? exactly(true) : toggle, true);
  return [name, withDefault(record({ enabled, ...shapeOf(fields) }), bare[name])];
});

const systems: Schema = withDefault(listOf(recursive(() => system)), []);

const system: Schema = record({
  ...shapeOf(systemFields),
  transform: transformSchema,
  ...Object.fromEntries(modules),
  children: systems,
});

export const effectSchemaWith = (lists: Record<'parameters' | 'variants' | 'meshes', Schema>): Schema =>
  record({
    $schema: optional(textUpTo(limits.pathLength)),
    format: exactly(formatName),
    version: exactly(formatVersion),
    ...shapeOf(effectFields),
    parameters: withDefault(lists.parameters, []),
    variants: withDefault(lists.variants, []),
    systems,
    meshes: withDefault(lists.meshes, []),
  });
