/** Groups and nested effects, as a file holds them. `compiler/nesting/` turns them into plain systems. */
import { limits } from '../base/limits';
import { doc } from '../fields/editor-only';
import { number } from '../fields/fields';
import {
  isRecord,
  oneOf,
  optional,
  prepared,
  record,
  type Schema,
  suchThat,
  textUpTo,
  toggle,
  withDefault,
} from '../fields/schema';
import { FieldError } from '../fields/validate';
import { stackEntries } from '../stack/stack';
import { allSystems, type Effect, type NestedEffect, type PlacedSystem, type System } from './effect';
import { linksOf } from './links';

export const nestingLimits = {
  /** Of effects within effects, counting the outermost. */
  depth: 8,
  /** Different ones, at all levels. */
  files: 64,
  /** Of the nested files, each counted as often as it is used. */
  bytes: limits.fileBytes,
} as const;

/** A group or a nested effect. It emits nothing itself. */
export const isContainer = ({ group, nested }: System): boolean => !!(group || nested);

/** In a container, Main's Start Delay is one number. */
export const containerDelayField = number(0, {
  unit: doc('s'),
  min: 0,
  help: doc('Is added to the delay of each system in it.'),
});

export const playbackSchema = optional(oneOf(['loop', 'once']));

function byParameter(what: string, test: (value: unknown) => boolean): Schema {
  const fits = (value: unknown): boolean =>
    isRecord(value) && Object.keys(value).length <= limits.parameters && Object.values(value).every(test);
  return withDefault(suchThat(fits, `an object with ${what} for each of up to ${limits.parameters} parameters`), {});
}

const isShallow = (value: unknown, depth = 5): boolean =>
  typeof value !== 'object' ||
  (!!value && depth > 0 && Object.values(value).every((part) => isShallow(part, depth - 1)));

/** Only the nested file can say whether an override is sound, and it may be missing. */
const nestedSchema = record({
  file: prepared(
    (input) => (typeof input === 'string' ? input.replaceAll('\\', '/') : input),
    textUpTo(limits.pathLength),
  ),
  variant: withDefault(textUpTo(limits.nameLength), ''),
  values: byParameter('a value', (value) => isShallow(value)),
  bindings: byParameter('a name', (name) => typeof name === 'string'),
  playback: playbackSchema,
});

export const containerShape = { group: optional(toggle), nested: optional(nestedSchema) };

function checkNested({ file, bindings }: NestedEffect, { system, path }: PlacedSystem, effect: Effect): void {
  if (system.group) throw new FieldError([...path, 'group'], 'a nested effect cannot also be a group.');
  if (system.children.length > 0)
    throw new FieldError([...path, 'children'], 'a nested effect takes no children. Put them in a group with it.');
  if (!/\.vfx$/i.test(file) || /^builtin:/i.test(file))
    throw new FieldError([...path, 'nested', 'file'], 'only a .vfx file can be nested.');
  for (const [own, outer] of Object.entries(bindings)) {
    if (outer !== '' && !effect.parameters.some(({ name }) => name === outer))
      throw new FieldError(
        [...path, 'nested', 'bindings', own],
        `there is no parameter named ${JSON.stringify(outer)}.`,
      );
  }
}

/** Throws a `FieldError`. */
export function checkContainers(effect: Effect): void {
  const all = allSystems(effect);
  if (!all.some(({ system }) => isContainer(system))) return;
  linksOf(all).forEach(({ subEmitters }, index) => {
    const { system, path } = all[index];
    const entry = subEmitters.findIndex((child) => child !== undefined && isContainer(all[child].system));
    if (entry >= 0) {
      const at = [...path, 'subEmitters', 'subEmitters', entry, 'emitter'];
      throw new FieldError(at, 'a sub-emitter is one system, and cannot be a group or a nested effect.');
    }
    if (!isContainer(system)) return;
    const module = stackEntries.find(([name, { alwaysOn }]) => !alwaysOn && system[name].enabled);
    if (module) throw new FieldError([...path, module[0]], 'a group or a nested effect has no modules of its own.');
    if (typeof system.main.startDelay !== 'number')
      throw new FieldError([...path, 'main', 'startDelay'], 'the delay of a group or a nested effect is one number.');
    if (system.nested) checkNested(system.nested, all[index], effect);
  });
}

/** Each once. */
export function nestedFilesOf(effect: Effect): string[] {
  return [...new Set(allSystems(effect).flatMap(({ system }) => system.nested?.file ?? []))];
}
