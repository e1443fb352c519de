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

/** A game finds a system by its name, so a new one gets its own. It is none of the `reserved` names either. */
function renamer(effect: Effect, reserved: ReadonlySet<string> = new Set()): (system: System) => System {
  const taken = new Set(allSystems(effect).map(({ system }) => system.name));
  return function rename(system): System {
    const stem = system.name.replace(/ \d+$/, '');
    let { name } = system;
    for (let n = 2; taken.has(name) || (n > 2 && reserved.has(name)); n++)
      name = `${stem.slice(0, limits.nameLength - ` ${n}`.length)} ${n}`;
    taken.add(name);
    return { ...system, name, children: system.children.map(rename) };
  };
}

/** Copies of branches of `source`, with names that `effect` lacks. Links among them lead to the copies. */
function copiesOf(source: Effect, roots: readonly Path[], effect: Effect): System[] {
  // A link that leaves the copies must not be caught by a new name.
  const linkedNames = new Set<string>();
  mapLinks(source, (name) => (linkedNames.add(name), name));
  const renamedIn = (within: Effect): System[] =>
    roots.map((root) => valueAt<System>(within, root)).map(renamer(effect, linkedNames));
  const renamed = renamedIn(source);
  const relinked = mapLinks(source, (name, target) => {
    const i = target ? roots.findIndex((root) => isWithin(target, root)) : -1;
    return i < 0 ? name : valueAt<System>(renamed[i], target!.slice(roots[i].length)).name;
  });
  return renamedIn(relinked);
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

/** Gives the first of `owners` a child that suits a sub-emitter, and names it in each of the fields at `links`. */
export function addLinkedSystem(effect: Effect, owners: readonly Path[], links: readonly Path[]): Revision {
  const [selection, ...alsoSelected] = owners;
  const child = renamer(effect)(newSubEmitter());
  const { children } = valueAt<System>(effect, selection);
  const grown = withValue(effect, [...selection, 'children'], [...children, child]);
  return { effect: links.reduce((next, link) => withValue(next, link, child.name), grown), selection, alsoSelected };
}

/** Each copy follows its original, and is selected. Links among them lead to the copies, and the rest are kept. */
export function duplicateSystems(effect: Effect, paths: readonly Path[]): Revision {
  const roots = outermost(paths);
  const copies = copiesOf(effect, roots, effect);
  const grown = roots.reduceRight((next, root, i) => {
    const { list, index } = placeOf(root);
    return insert(next, list, index + 1, copies[i]).effect;
  }, effect);
  checkFileSize(serializeEffect(grown));
  const placed = allSystems(grown);
  const [selection, ...alsoSelected] = copies.map(
    ({ name }) => placed.find(({ system }) => system.name === name)!.path,
  );
  return { effect: grown, selection, alsoSelected };
}

/** After `sibling`, or else last. Links among the copies follow their new names. */
export function insertCopies(effect: Effect, sibling: Path | undefined, systems: readonly System[]): Revision {
  const copies = copiesOf(
    { ...effect, systems },
    systems.map((_, i) => ['systems', i]),
    effect,
  );
  const { list, index } = placeOf(sibling ?? ['systems', effect.systems.length - 1]);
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
