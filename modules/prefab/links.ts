/** Finds the systems that a system names: its sub-emitters and its custom space. */
import { FieldError, type Path } from '../fields/validate';
import type { PlacedSystem } from './effect';

/** Indices into the depth-first list of systems. */
export interface Links {
  /** One for each entry of Sub Emitters, if that is on. */
  readonly subEmitters: readonly (number | undefined)[];
  readonly customSpace: number | undefined;
}

/** A descendant comes before any other system of that name, so a copied branch links within itself. */
function find(all: readonly PlacedSystem[], owner: PlacedSystem, name: string, at: Path): number | undefined {
  if (name === '') return undefined;
  const named = all.filter(({ system }) => system.name === name);
  const below = named.filter(
    ({ path }) => path.length > owner.path.length && owner.path.every((part, i) => path[i] === part),
  );
  const found = below.length > 0 ? below : named;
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
