/** Adds one effect to another, by reference or as a copy. Each gives the next revision. */
import { dequal } from 'dequal';
import { limits } from '../../modules/base/limits';
import type { Variant } from '../../modules/fields/parameters';
import { record, shapeOf } from '../../modules/fields/schema';
import { FieldError, type Path, validate } from '../../modules/fields/validate';
import { bareSystem, type Effect, mapSystems, type NestedEffect, type System } from '../../modules/format/effect';
import { signalFields } from '../../modules/format/signal-fields';
import { serializeEffect } from '../../modules/format/write';
import { checkFileSize } from './effect-text';
import { newGroup } from './group-edits';
import { renameMesh } from './mesh-edits';
import { renameParameter } from './parameter-edits';
import { valueAt, withValue } from './paths';
import type { Revision } from './revision';
import { addSystem, insertCopies } from './system-edits';

export function nestEffect(effect: Effect, file: string, name: string): Revision {
  const nested = { file, variant: '', values: {}, bindings: {} };
  return addSystem(effect, undefined, { ...bareSystem(), name, nested });
}

function freeName(name: string, gap: string, ...lists: (readonly { name: string }[])[]): string {
  const isTaken = (wanted: string): boolean =>
    lists.flat().some((each) => each.name.toLowerCase() === wanted.toLowerCase());
  let count = 2;
  while (isTaken(`${name}${gap}${count}`)) count++;
  return `${name}${gap}${count}`;
}

/** A parameter that both declare alike is shared. Any other name that is taken gets a number. */
function withFreeNames(given: Effect, effect: Effect): Effect {
  const first = given.meshes[0]?.name ?? '';
  let source = mapSystems(given, (system) =>
    system.shape.shapeType === 'dissolveEdge' && system.shape.dissolvingMesh === ''
      ? { ...system, shape: { ...system.shape, dissolvingMesh: first } }
      : system,
  );
  for (const parameter of given.parameters) {
    const { name } = parameter;
    const other = effect.parameters.find((each) => each.name.toLowerCase() === name.toLowerCase());
    if (other && !dequal(other, parameter))
      source = renameParameter(source, name, freeName(name, '', effect.parameters, source.parameters));
  }
  given.meshes.forEach(({ name }, index) => {
    if (effect.meshes.some((mesh) => mesh.name === name))
      source = renameMesh(source, index, freeName(name, ' ', effect.meshes, source.meshes));
  });
  return source;
}

/** Those of one name become one, in which the effect's own values win. */
function mergedVariants(own: readonly Variant[], added: readonly Variant[]): Variant[] {
  const twinIn = (variants: readonly Variant[], { name }: Variant): Variant | undefined =>
    variants.find((each) => each.name.toLowerCase() === name.toLowerCase());
  return [
    ...own.map((variant) => ({ ...variant, values: { ...twinIn(added, variant)?.values, ...variant.values } })),
    ...added.filter((variant) => !twinIn(own, variant)),
  ];
}

/** Its systems come last, in a group if there are several. Its meshes, parameters, variants, signals and cues come too. */
export function copyEffect(effect: Effect, given: Effect, name: string): Revision {
  const source = withFreeNames(given, effect);
  const lacks = (list: readonly { name: string }[]) => (item: { name: string }) =>
    !list.some((each) => each.name === item.name);
  const timetable = validate<Pick<Effect, 'signals' | 'cues'>>(record(shapeOf(signalFields)), {
    signals: [...effect.signals, ...source.signals.filter(lacks(effect.signals))],
    cues: [...effect.cues, ...source.cues],
  });
  const meshes = [...effect.meshes, ...source.meshes];
  if (meshes.length > limits.meshes) throw new FieldError([], `an effect has at most ${limits.meshes} meshes.`);
  const grown: Effect = {
    ...effect,
    ...timetable,
    meshes,
    parameters: [...effect.parameters, ...source.parameters.filter(lacks(effect.parameters))],
    variants: mergedVariants(effect.variants, source.variants),
  };
  const systems = source.systems.length > 1 ? [newGroup(name, source.systems)] : source.systems;
  const revision =
    systems.length > 0
      ? insertCopies(grown, undefined, systems)
      : { effect: grown, selection: ['meshes', meshes.length - 1] };
  checkFileSize(serializeEffect(revision.effect));
  return revision;
}

export function withNested(effect: Effect, path: Path, change: Partial<NestedEffect>): Effect {
  const { playback, ...rest } = { ...valueAt<System>(effect, path).nested!, ...change };
  return withValue(effect, [...path, 'nested'], playback ? { ...rest, playback } : rest);
}

const without = <Value>(entries: Readonly<Record<string, Value>>, name: string): Record<string, Value> =>
  Object.fromEntries(Object.entries(entries).filter(([key]) => key.toLowerCase() !== name.toLowerCase()));

/** A parameter has a value, a binding or neither. */
export function withOverride(
  effect: Effect,
  path: Path,
  name: string,
  override: { value?: unknown; binding?: string },
): Effect {
  const { values, bindings } = valueAt<System>(effect, path).nested!;
  const { value, binding } = override;
  return withNested(effect, path, {
    values: { ...without(values, name), ...(value !== undefined && { [name]: value }) },
    bindings: { ...without(bindings, name), ...(binding && { [name]: binding }) },
  });
}
