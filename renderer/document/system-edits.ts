/** Changes to the tree of systems. Each gives the next revision, for the document to check and commit. */
import type { Path } from '../../modules/fields/validate';
import { limits } from '../../modules/base/limits';
import { allSystems, type Effect, type System } from '../../modules/format/effect';
import { serializeEffect } from '../../modules/format/write';
import type { Revision } from './revision';
import { checkFileSize } from './effect-text';
import { newSubEmitter, newSystem } from './new-effect';
import { isWithin, outermost, valueAt, withValue } from './paths';
import { mapLinks } from './system-links';

/** A game finds a system by its name, so a new one gets its own. */
function renamer(effect: Effect): (system: System) => System {
  const taken = new Set(allSystems(effect).map(({ system }) => system.name));
  return function rename(system): System {
    const stem = system.name.replace(/ \d+$/, '');
    let { name } = system;
    for (let n = 2; taken.has(name); n++) name = `${stem.slice(0, limits.nameLength - ` ${n}`.length)} ${n}`;
    taken.add(name);
    return { ...system, name, children: system.children.map(rename) };
  };
}

function insert(effect: Effect, list: Path, index: number, system: System): Revision {
  const siblings = valueAt<readonly System[]>(effect, list).toSpliced(index, 0, system);
  return { effect: withValue(effect, list, siblings), selection: [...list, index] };
}

function placeOf(path: Path): { list: Path; index: number } {
  return { list: path.slice(0, -1), index: Number(path.at(-1)) };
}

export function addSystem(effect: Effect, parent?: Path, system = newSystem()): Revision {
  const list = parent ? [...parent, 'children'] : ['systems'];
  return insert(effect, list, valueAt<readonly System[]>(effect, list).length, renamer(effect)(system));
}

/** Gives `owner` a child that suits a sub-emitter, and writes its name in the field at `link`. */
export function addLinkedSystem(effect: Effect, owner: Path, link: Path): Revision {
  const child = renamer(effect)(newSubEmitter());
  const { children } = valueAt<System>(effect, owner);
  const grown = withValue(effect, [...owner, 'children'], [...children, child]);
  return { effect: withValue(grown, link, child.name), selection: owner };
}

/** Links within the branch lead to the copies, and those that leave it are kept. */
export function duplicateSystem(effect: Effect, path: Path): Revision {
  const { list, index } = placeOf(path);
  const renamed = withValue(effect, path, renamer(effect)(valueAt(effect, path)));
  const relinked = mapLinks(effect, (name, target) =>
    target && isWithin(target, path) ? valueAt<System>(renamed, target).name : name,
  );
  const revision = insert(effect, list, index + 1, renamer(effect)(valueAt(relinked, path)));
  checkFileSize(serializeEffect(revision.effect));
  return revision;
}

/** After `sibling`, or else last. Links among the copies follow their new names. */
export function insertCopies(effect: Effect, sibling: Path | undefined, systems: readonly System[]): Revision {
  const source = { ...effect, systems };
  const renamed = { systems: systems.map(renamer(effect)) };
  const relinked = mapLinks(source, (name, target) => (target ? valueAt<System>(renamed, target).name : name));
  const { list, index } = placeOf(sibling ?? ['systems', effect.systems.length - 1]);
  const copies = relinked.systems.map(renamer(effect));
  const siblings = valueAt<readonly System[]>(effect, list).toSpliced(index + 1, 0, ...copies);
  const [selection, ...alsoSelected] = copies.map((_, i) => [...list, index + 1 + i]);
  return { effect: withValue(effect, list, siblings), selection, alsoSelected };
}

/** Edits each branch, the last first, so that the paths of the rest hold. */
export function editEach(
  effect: Effect,
  paths: readonly Path[],
  edit: (effect: Effect, path: Path) => Revision,
): Revision {
  const start: Revision = { effect, selection: undefined };
  return outermost(paths).reduceRight((revision, path) => edit(revision.effect, path), start);
}

/** Clears the links into the branch. Selects the nearest sibling, or else the parent. */
export function deleteSystem(effect: Effect, path: Path): Revision {
  const { list, index } = placeOf(path);
  const unlinked = mapLinks(effect, (name, target) => (target && isWithin(target, path) ? '' : name));
  const siblings = valueAt<readonly System[]>(unlinked, list).toSpliced(index, 1);
  return {
    effect: withValue(unlinked, list, siblings),
    selection: siblings.length > 0 ? [...list, Math.min(index, siblings.length - 1)] : list.slice(0, -1),
  };
}
