/** Keeps the fields that name a system pointing at the same one. Modules that are off count too. */
import { dequal } from 'dequal';
import { FieldError, type Path } from '../../modules/fields/validate';
import { allSystems, type Effect, mapSystems, mapTextFields, type PlacedSystem } from '../../modules/prefab/effect';
import { isWithin, withValue } from './paths';

/** As in a file, a descendant comes first. A module that is off may name nothing, or more than one system. */
function targetOf(all: readonly PlacedSystem[], owner: PlacedSystem, name: string): Path | undefined {
  if (name === '') return undefined;
  const named = all.filter(({ system }) => system.name === name);
  const below = named.filter((other) => other !== owner && isWithin(other.path, owner.path));
  const found = below.length > 0 ? below : named;
  return found.length === 1 ? found[0].path : undefined;
}

/** Rewrites each field that names a system. Its target is a path, since two systems may share a name. */
export function mapLinks(effect: Effect, change: (name: string, target: Path | undefined) => string): Effect {
  const all = allSystems(effect);
  let visited = 0;
  return mapSystems(effect, (system) => {
    const owner = all[visited++];
    const alone = { ...effect, systems: [{ ...system, children: [] }] };
    return mapTextFields(alone, (name, { kind }) =>
      kind === 'system' ? change(name, targetOf(all, owner, name)) : name,
    ).systems[0];
  });
}

function targetsIn(effect: Effect): (Path | undefined)[] {
  const targets: (Path | undefined)[] = [];
  mapLinks(effect, (name, target) => (targets.push(target), name));
  return targets;
}

/** Throws a `FieldError` if the new name would break a link, or lead it to another system. */
export function renameSystem(effect: Effect, path: Path, name: string): Effect {
  const relinked = mapLinks(effect, (old, target) => (dequal(target, path) ? name : old));
  const renamed = withValue(relinked, [...path, 'name'], name);
  const targets = targetsIn(renamed);
  if (targetsIn(effect).every((target, i) => !target || dequal(target, targets[i]))) return renamed;
  const reason =
    name === ''
      ? 'a system that another links to needs a name.'
      : `a link could not tell two systems named ${JSON.stringify(name)} apart.`;
  throw new FieldError([...path, 'name'], reason);
}
