import { type BackendPick, leastForGpu, pickBackends } from '../../modules/compiler/forecast/backends';
import { wholeText } from '../../modules/authoring/check/budgets';
import { allSystems, type Backend, type BackendChoice, type Effect } from '../../modules/format/effect';
import { linksOf } from '../../modules/format/links';

/** What sub-emitter links and `auto` make of a system. */
export interface SystemRole {
  readonly backend: Backend;
  /** Why it runs there, unless it names that back end itself. */
  readonly why?: string;
  /** The names of the systems that it is a sub-emitter of. */
  readonly emittedBy: readonly string[];
}

function placeOf(choice: BackendChoice, pick: BackendPick, hasGpu: boolean): Omit<SystemRole, 'emittedBy'> {
  const { backend, reason, expected } = pick;
  if (choice === backend) return { backend };
  if (reason === 'asked') return { backend, why: 'A linked system asks for it, and they share a back end.' };
  if (reason === 'events') return { backend, why: 'Events then reach the game in the same frame.' };
  const count = `Up to ${wholeText(expected)} particles`;
  if (backend === 'cpu') return { backend, why: `${count}. The GPU takes over at ${wholeText(leastForGpu)}.` };
  return hasGpu ? { backend, why: `${count}.` } : { backend: 'cpu', why: `${count}, but no GPU can run them here.` };
}

export function rolesOf(effect: Effect, hasGpu = true): SystemRole[] {
  const all = allSystems(effect);
  const links = linksOf(all);
  return pickBackends(effect).map((pick, index) => ({
    ...placeOf(all[index].system.backend, pick, hasGpu),
    emittedBy: all.filter((_, parent) => links[parent].subEmitters.includes(index)).map(({ system }) => system.name),
  }));
}
