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

/** `own` and `ofSystem` are fields that only the whole reader knows. */
export function effectSchemaWith(
  lists: Record<'parameters' | 'variants' | 'meshes', Schema>,
  own?: Record<string, Schema>,
  ofSystem?: Record<string, Schema>,
): Schema {
  const systems: Schema = withDefault(listOf(recursive(() => system)), []);
  const system: Schema = record({
    ...shapeOf(systemFields),
    ...ofSystem,
    transform: transformSchema,
    ...Object.fromEntries(modules),
    children: systems,
  });
  return record({
    $schema: optional(textUpTo(limits.pathLength)),
    format: exactly(formatName),
    version: exactly(formatVersion),
    ...shapeOf(effectFields),
    ...own,
    parameters: withDefault(lists.parameters, []),
    variants: withDefault(lists.variants, []),
    systems,
    meshes: withDefault(lists.meshes, []),
  });
}
