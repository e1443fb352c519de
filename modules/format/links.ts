/** Finds the systems that a system names: its sub-emitters and its custom space. */
import { FieldError, type Path } from '../fields/validate';
import type { PlacedSystem } from './effect';

/** Indices into the depth-first list of systems. */
export interface Links {
  /** One for each entry of Sub Emitters, if that is on. */
  readonly subEmitters: readonly (number | undefined)[];
  readonly customSpace: number | undefined;
}

/** What a link may mean. A descendant comes before any other system, so a copied branch links within itself. */
export function systemsNamed(all: readonly PlacedSystem[], owner: PlacedSystem, name: string): PlacedSystem[] {
  const named = all.filter(({ system }) => system.name === name);
  const below = named.filter(
    ({ path }) => path.length > owner.path.length && owner.path.every((part, i) => path[i] === part),
  );
  return below.length > 0 ? below : named;
}

function find(all: readonly PlacedSystem[], owner: PlacedSystem, name: string, at: Path): number | undefined {
  if (name === '') return undefined;
  const found = systemsNamed(all, owner, name);
  if (found.length === 1) return all.indexOf(found[0]);
  const reason = found.length === 0 ? 'there is no system named' : 'more than one system is named';
  throw new FieldError([...owner.path, ...at], `${reason} ${JSON.stringify(name)}.`);
}

export function linksOf(all: readonly PlacedSystem[]): Links[] {
  return all.map((owner) => {
    const { main, subEmitters } = owner.system;
    const entries = subEmitters.enabled ? subEmitters.subEmitters : [];
    const spaceName = main.simulationSpace === 'custom' ? main.customSimulationSpace : '';
    return {
      subEmitters: entries.map(({ emitter }, i) =>
        find(all, owner, emitter, ['subEmitters', 'subEmitters', i, 'emitter']),
      ),
      customSpace: find(all, owner, spaceName, ['main', 'customSimulationSpace']),
    };
  });
}

/** For each system, all those that sub-emitter links join it to, itself among them. */
export function linkedGroups(links: readonly Links[]): number[][] {
  const groups = links.map((_, index) => [index]);
  links.forEach(({ subEmitters }, parent) => {
    for (const child of subEmitters) {
      const joined = [...new Set([...groups[parent], ...groups[child ?? parent]])];
      for (const member of joined) groups[member] = joined;
    }
  });
  return groups;
}

/** Every index, each after the systems that spawn into it. Throws a `FieldError` that names a cycle. */
export function parentsFirst(all: readonly PlacedSystem[], links: readonly Links[]): number[] {
  const done = new Set<number>();
  const visit = (index: number, trail: readonly number[]): void => {
    if (done.has(index)) return;
    links[index].subEmitters.forEach((child, entry) => {
      if (child === undefined) return;
      if (!trail.includes(child)) return visit(child, [...trail, child]);
      const names = [...trail.slice(trail.indexOf(child)), child].map((i) => JSON.stringify(all[i].system.name));
      const at = [...all[index].path, 'subEmitters', 'subEmitters', entry, 'emitter'];
      throw new FieldError(at, `the sub-emitters form a cycle: ${names.join(' → ')}.`);
    });
    done.add(index);
  };
  all.forEach((_, index) => visit(index, [index]));
  return [...done].reverse();
}
