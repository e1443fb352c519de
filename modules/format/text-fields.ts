import { dissolveFields, meshFields } from '../stack/mesh-dissolve';
import type { AnyValues, Field, Fields } from '../fields/fields';
import { stackEntries } from '../stack/stack';
import { type Effect, type EffectMesh, mapSystems } from './effect';

/** Rewrites every field of every module and mesh that holds a string, those in lists too. */
export function mapTextFields(effect: Effect, change: (value: string, field: Field) => string): Effect {
  const mapValues = (fields: Fields, values: AnyValues): AnyValues => {
    const entries = Object.entries(values).map(([name, value]) => {
      const field = fields[name];
      if (field?.kind === 'group') return [name, mapValues(field.fields, value as AnyValues)];
      if (field?.kind === 'list') return [name, (value as AnyValues[]).map((item) => mapValues(field.item, item))];
      return [name, typeof value === 'string' ? change(value, field) : value];
    });
    return Object.fromEntries(entries);
  };
  const meshes = effect.meshes.map(({ transform, dissolve, ...own }) => ({
    ...mapValues(meshFields, own),
    transform,
    dissolve: mapValues(dissolveFields, dissolve),
  })) as EffectMesh[];
  return mapSystems({ ...effect, meshes }, (system) => {
    const modules = stackEntries.map(([name, { fields }]) => [name, mapValues(fields, system[name])]);
    return { ...system, ...Object.fromEntries(modules) };
  });
}
