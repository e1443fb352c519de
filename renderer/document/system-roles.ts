import type { Backend, PlacedSystem } from '../../modules/format/effect';
import { linkedGroups, linksOf } from '../../modules/format/links';

/** What sub-emitter links make of a system. */
export interface SystemRole {
  /** Linked systems share one: the GPU, if any of them asks for it. */
  readonly backend: Backend;
  /** The names of the systems that it is a sub-emitter of. */
  readonly emittedBy: readonly string[];
}

export function rolesOf(all: readonly PlacedSystem[]): SystemRole[] {
  const links = linksOf(all);
  return linkedGroups(links).map((group, index) => ({
    backend: group.some((member) => all[member].system.backend === 'gpu') ? 'gpu' : 'cpu',
    emittedBy: all.filter((_, parent) => links[parent].subEmitters.includes(index)).map(({ system }) => system.name),
  }));
}
