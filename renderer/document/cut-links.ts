/** The links that a cut clears. They go on the clipboard with the systems, so that a paste can put them back. */
import { anyText, listOf, numberIn, record } from '../../modules/fields/schema';
import type { Path } from '../../modules/fields/validate';
import { allSystems, type Effect } from '../../modules/format/effect';
import { isWithin } from './paths';
import { mapLinks } from './system-links';

export interface CutLinks {
  /** The names of the systems that the cut left, depth first. */
  left: string[];
  /** `owner` counts among those, and `target` among the systems that were cut. */
  links: { owner: number; slot: number; target: number }[];
}

const index = numberIn({ min: 0, max: Infinity }, true);

export const cutLinksSchema = record({
  left: listOf(anyText),
  links: listOf(record({ owner: index, slot: index, target: index })),
});

const indexIn = (systems: readonly { path: Path }[], path: Path): number =>
  systems.findIndex((placed) => placed.path.join() === path.join());

function split(effect: Effect, roots: readonly Path[]): Record<'inside' | 'outside', ReturnType<typeof allSystems>> {
  const all = allSystems(effect);
  const isInside = ({ path }: { path: Path }): boolean => roots.some((root) => isWithin(path, root));
  return { inside: all.filter(isInside), outside: all.filter((placed) => !isInside(placed)) };
}

/** Those that lead into the branches from the rest of the effect. */
export function linksInto(effect: Effect, roots: readonly Path[]): CutLinks {
  const { inside, outside } = split(effect, roots);
  const links: CutLinks['links'] = [];
  mapLinks(effect, (name, target, owner, slot) => {
    const link = { owner: indexIn(outside, owner), slot, target: target ? indexIn(inside, target) : -1 };
    if (link.owner >= 0 && link.target >= 0) links.push(link);
    return name;
  });
  return { left: outside.map(({ system }) => system.name), links };
}

/** Where a system is after whatever was edited between cut and paste, or -1. */
function follow(owner: number, before: readonly string[], now: readonly string[]): number {
  const name = before[owner];
  const changes = before.length === now.length ? before.filter((old, i) => old !== now[i]).length : Infinity;
  // One name that differs among several is a rename, and not another effect.
  if (changes === 0 || (changes === 1 && now.length > 1)) return owner;
  const isUnique = (names: readonly string[]): boolean => names.indexOf(name) === names.lastIndexOf(name);
  return isUnique(before) && isUnique(now) ? now.indexOf(name) : -1;
}

/** Points those of the links that are still None at the pasted branches. */
export function restoreLinks(effect: Effect, roots: readonly Path[], { left, links }: CutLinks): Effect {
  const { inside, outside } = split(effect, roots);
  const names = outside.map(({ system }) => system.name);
  const targets = new Map(
    links.map(({ owner, slot, target }) => [`${outside[follow(owner, left, names)]?.path} ${slot}`, inside.at(target)]),
  );
  return mapLinks(effect, (name, _, owner, slot) => name || (targets.get(`${owner} ${slot}`)?.system.name ?? ''));
}
