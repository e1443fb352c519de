/** Finds where an effect reads a parameter: in the fields that name it, and in expressions and scripts. */
import { namesIn } from '../../modules/fields/expressions/rename';
import { type AnyValues, type Field, type Fields, parameterName, titleCase } from '../../modules/fields/fields';
import { isRecord } from '../../modules/fields/schema';
import type { Path } from '../../modules/fields/validate';
import { allSystems, type Effect } from '../../modules/format/effect';
import { dissolveFields, meshFields } from '../../modules/stack/mesh-dissolve';
import { stackEntries } from '../../modules/stack/stack';

export interface ParameterUse {
  /** Such as "Flames › Emission › Rate over Time". */
  readonly label: string;
  /** Of the system or the mesh. */
  readonly owner: Path;
  readonly field: Field;
  /** Of the field, and of its text. They differ for an expression. */
  readonly path: Path;
  readonly textPath: Path;
  readonly text: string;
}

const bindingField = parameterName([], { help: '' });

function usesIn(fields: Fields, values: object, name: string, at: Path, above: string): Omit<ParameterUse, 'owner'>[] {
  return Object.entries(fields).flatMap(([key, field]) => {
    const [value, path] = [(values as AnyValues)[key], [...at, key]];
    const label = `${above} › ${field.label ?? titleCase(key)}`;
    if (field.kind === 'group') return usesIn(field.fields, value as AnyValues, name, path, label);
    if (field.kind === 'list')
      return (value as AnyValues[]).flatMap((item, i) =>
        usesIn(field.item, item, name, [...path, i], `${label} ${i + 1}`),
      );
    const isText = ['parameter', 'script'].includes(field.kind);
    const text = isText ? value : isRecord(value) && value.expression;
    if (typeof text !== 'string' || !namesIn(text).has(name)) return [];
    return { label, field, path, text, textPath: isText ? path : [...path, 'expression'] };
  });
}

/** Modules that are off count too. */
export function usesOf(effect: Effect, name: string): ParameterUse[] {
  const ofSystems = allSystems(effect).flatMap(({ system, path: owner }) =>
    stackEntries
      .flatMap(([module, { fields, title }]) =>
        usesIn(fields, system[module], name, [...owner, module], `${system.name} › ${title}`),
      )
      .map((use) => ({ ...use, owner })),
  );
  const ofMeshes = effect.meshes.flatMap((mesh, i) =>
    [
      ...usesIn(meshFields, mesh, name, ['meshes', i], mesh.name),
      ...usesIn(dissolveFields, mesh.dissolve, name, ['meshes', i, 'dissolve'], `${mesh.name} › Dissolve`),
    ].map((use) => ({ ...use, owner: ['meshes', i] })),
  );
  const ofNested = allSystems(effect).flatMap(({ system, path: owner }) =>
    Object.entries(system.nested?.bindings ?? {}).flatMap(([own, text]) => {
      const path = [...owner, 'nested', 'bindings', own];
      return text === name
        ? { label: `${system.name} › ${own}`, owner, field: bindingField, path, textPath: path, text }
        : [];
    }),
  );
  return [...ofSystems, ...ofNested, ...ofMeshes];
}
