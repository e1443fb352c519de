/** Writes the same bytes for the same effect: fields in declared order, defaults left out. */
import { limits } from '../base/limits';
import { dissolveFields, meshFields } from '../stack/mesh-dissolve';
import type { AnyValues, Field, Fields } from '../fields/fields';
import { isRecord, schemaOf } from '../fields/schema';
import { validate } from '../fields/validate';
import { memoized } from '../base/memoized';
import type { Parameter } from '../fields/parameters';
import { stackEntries } from '../stack/stack';
import {
  type Effect,
  effectFields,
  type EffectMesh,
  formatName,
  formatVersion,
  type NestedEffect,
  type System,
  systemFields,
  transformFields,
} from './effect';
import { checkParameters } from './parameters';

const lineWidth = 120;

function inline(value: unknown): string {
  // Twelve digits drop the dust of arithmetic, as in 0.30000000000000004, and nothing that a 32-bit float keeps.
  if (typeof value === 'number') return String(Number(value.toPrecision(12)));
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const members = entriesOf(value).map(([name, member]) => `${JSON.stringify(name)}: ${inline(member)}`);
  return members.length > 0 ? `{ ${members.join(', ')} }` : '{}';
}

function entriesOf(value: object): [string, unknown][] {
  return Object.entries(value).filter(([, member]) => member !== undefined);
}

/** The effect, its systems and its meshes always take a line for each member, so that a diff shows which module changed. */
function layOut(value: unknown, indent: string, taken: number, spread: boolean): string {
  if (typeof value !== 'object' || value === null || entriesOf(value).length === 0) return inline(value);
  if (!spread && indent.length + taken + inline(value).length < lineWidth) return inline(value);
  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const lines = entriesOf(value).map(([name, member]) => {
    const label = isList ? '' : `${JSON.stringify(name)}: `;
    return (
      inner +
      label +
      layOut(member, inner, label.length, isList ? spread : ['systems', 'children', 'meshes'].includes(name))
    );
  });
  return `${isList ? '[' : '{'}\n${lines.join(',\n')}\n${indent}${isList ? ']' : '}'}`;
}

function savedValue(field: Field, value: unknown): unknown {
  if (field.kind === 'group') return changedFields(field.fields, value as AnyValues);
  if (field.kind === 'list') return (value as AnyValues[]).map((item) => changedFields(field.item, item));
  // Validation also puts the members of curves and gradients in order.
  return validate(schemaOf(field), value);
}

function changedFields(fields: Fields, values: object): Record<string, unknown> {
  const changed = Object.entries(fields)
    .filter(([name, field]) => (values as AnyValues)[name] !== field.default)
    .map(([name, field]) => [name, savedValue(field, (values as AnyValues)[name])] as const)
    .filter(([name, value]) => inline(value) !== inline(fields[name].kind === 'group' ? {} : fields[name].default));
  return Object.fromEntries(changed);
}

function unlessEmpty<T extends object>(value: T): T | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}

function savedNested({ file, variant, values, bindings, playback }: NestedEffect): object {
  return {
    file,
    variant: variant || undefined,
    values: unlessEmpty(values),
    bindings: unlessEmpty(Object.fromEntries(Object.entries(bindings).filter(([, outer]) => outer !== ''))),
    playback,
  };
}

/** Autosave writes often, and an edit leaves most systems the same objects. */
const savedSystem = memoized((system: System): object => {
  const modules = stackEntries.map(([name, { fields, alwaysOn }]) => {
    const changed = changedFields(fields, system[name]);
    if (alwaysOn) return [name, unlessEmpty(changed)];
    return [name, system[name].enabled ? changed : unlessEmpty(changed) && { enabled: false, ...changed }];
  });
  return {
    name: system.name,
    ...changedFields(systemFields, system),
    group: system.group || undefined,
    nested: system.nested && savedNested(system.nested),
    transform: unlessEmpty(changedFields(transformFields, system.transform)),
    ...Object.fromEntries(modules),
    children: unlessEmpty(system.children.map(savedSystem)),
  };
});

function savedMesh(mesh: EffectMesh): object {
  const changed = changedFields(dissolveFields, mesh.dissolve);
  // Without it, reading would infer the mode from these.
  if ('center' in changed || 'hitTriangle' in changed) changed.centerMode = mesh.dissolve.centerMode;
  return {
    name: mesh.name,
    ...changedFields(meshFields, mesh),
    transform: unlessEmpty(changedFields(transformFields, mesh.transform)),
    dissolve: unlessEmpty(changed),
  };
}

function savedParameter(parameter: Parameter): object {
  if (parameter.type !== 'number') return parameter;
  const { min, max } = parameter;
  return {
    ...parameter,
    min: min > -limits.magnitude ? min : undefined,
    max: max < limits.magnitude ? max : undefined,
  };
}

export function serializeEffect(effect: Effect): string {
  const { parameters, variants } = checkParameters(effect);
  const saved = {
    $schema: effect.$schema,
    format: formatName,
    version: formatVersion,
    name: effect.name,
    ...changedFields(effectFields, effect),
    playback: effect.playback,
    parameters: unlessEmpty(parameters.map(savedParameter)),
    variants: unlessEmpty(variants),
    systems: effect.systems.map(savedSystem),
    meshes: unlessEmpty(effect.meshes.map(savedMesh)),
  };
  return `${layOut(saved, '', 0, true)}\n`;
}
