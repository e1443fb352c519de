/** Makes and dissolves groups. Each gives the next revision, and leaves the effect playing as it did. */
import { withGroupHandedDown } from '../../modules/compiler/nesting/groups';
import { FieldError, type Path } from '../../modules/fields/validate';
import { bareSystem, type Effect, type System } from '../../modules/format/effect';
import { outermost, valueAt, withValue } from './paths';
import type { Revision } from './revision';
import { deleteSystem, insertCopies } from './system-edits';
import { moveSystems } from './system-moves';

export const newGroup = (name = 'Group', children: readonly System[] = []): System => ({
  ...bareSystem(),
  name,
  group: true,
  children,
});

/** The group takes the place of the first of them, and is selected. */
export function groupSystems(effect: Effect, paths: readonly Path[]): Revision {
  const roots = outermost(paths);
  const [first] = roots;
  const list = first.slice(0, -1);
  // It goes in last in the list, so that no path changes, and then moves up.
  const last = [...list, valueAt<readonly System[]>(effect, list).length - 1];
  const added = insertCopies(effect, last, [newGroup()]);
  const filled = moveSystems(added.effect, roots, { target: added.selection!, where: 'into' }).effect;
  const siblings = valueAt<readonly System[]>(filled, list);
  const placed = siblings.slice(0, -1).toSpliced(Number(first.at(-1)), 0, siblings.at(-1)!);
  return { effect: withValue(filled, list, placed), selection: first, alsoSelected: [] };
}

/** What was in it takes over its place, scale, delay and signals, and is selected. */
export function ungroup(effect: Effect, path: Path): Revision {
  const handed = withGroupHandedDown(effect, valueAt<System>(effect, path));
  const group = valueAt<System>(handed, path);
  if (group.children.length === 0) return deleteSystem(effect, path);
  const children = group.children.map(({ active, main, ...child }) => {
    if (main.stopOn && group.main.stopOn && main.stopOn !== group.main.stopOn)
      throw new FieldError(path, `"${child.name}" could not stop on both ${main.stopOn} and ${group.main.stopOn}.`);
    const signals = { startOn: main.startOn || group.main.startOn, stopOn: main.stopOn || group.main.stopOn };
    return { ...child, active: active && group.active, main: { ...main, ...signals } };
  });
  const inside = children.map((_, i) => [...path, 'children', i]);
  const moved = moveSystems(withValue(handed, [...path, 'children'], children), inside, {
    target: path,
    where: 'before',
  });
  const emptied = [...path.slice(0, -1), Number(path.at(-1)) + children.length];
  return { ...moved, effect: deleteSystem(moved.effect, emptied).effect };
}
