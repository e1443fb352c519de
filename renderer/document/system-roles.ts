import type { Backend, PlacedSystem } from '../../modules/prefab/effect';
import { linksOf } from '../../modules/prefab/links';

/** What sub-emitter links make of a system. */
export interface SystemRole {
  /** Linked systems share one: the GPU, if any of them asks for it. */
  readonly backend: Backend;
  /** The names of the systems that it is a sub-emitter of. */
  readonly emittedBy: readonly string[];
}

export function rolesOf(all: readonly PlacedSystem[]): SystemRole[] {
  const children = linksOf(all).map(({ subEmitters }) => subEmitters.filter((child) => child !== undefined));
  const indices = [...all.keys()];
  const parents = indices.map((child) => indices.filter((parent) => children[parent].includes(child)));
  const onGpu = new Set(indices.filter((index) => all[index].system.backend === 'gpu'));
  // The loop also visits what it adds.
  for (const index of onGpu) for (const linked of [...children[index], ...parents[index]]) onGpu.add(linked);
  return indices.map((index) => ({
    backend: onGpu.has(index) ? 'gpu' : 'cpu',
    emittedBy: parents[index].map((parent) => all[parent].system.name),
  }));
}
