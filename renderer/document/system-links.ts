/** Keeps the fields that name a system pointing at the same one. Modules that are off count too. */
import { dequal } from 'dequal';
import { FieldError, type Path } from '../../modules/fields/validate';
import { allSystems, type Effect, mapSystems, type PlacedSystem, type System } from '../../modules/format/effect';
import { mapTextFields } from '../../modules/format/text-fields';
import { systemsNamed } from '../../modules/format/links';
import { signalNames } from '../../modules/format/signals';
import { valueAt, withValue } from './paths';
import { renameSignal } from './signal-edits';

/** A module that is off may name nothing, or more than one system. */
function targetOf(all: readonly PlacedSystem[], owner: PlacedSystem, name: string): Path | undefined {
  const found = name === '' ? [] : systemsNamed(all, owner, name);
  return found.length === 1 ? found[0].path : undefined;
}

/**
 * Rewrites each field that names a system. Its target is a path, since two systems may share a name. `slot` counts
 * such fields within their owner.
 */
export function mapLinks(
  effect: Effect,
  change: (name: string, target: Path | undefined, owner: Path, slot: number) => string,
): Effect {
  const all = allSystems(effect);
  let visited = 0;
  return mapSystems(effect, (system) => {
    const owner = all[visited++];
    let slot = 0;
    const alone = { ...effect, systems: [{ ...system, children: [] }] };
    return mapTextFields(alone, (name, { kind }) =>
      kind === 'system' ? change(name, targetOf(all, owner, name), owner.path, slot++) : name,
    ).systems[0];
  });
}

/** For each system, where each of its links leads. All are depth-first indices. */
export function linkTargets(effect: Effect): (number | undefined)[][] {
  const indices = new Map(allSystems(effect).map(({ path }, index) => [path.join(), index]));
  const targets = Array.from(indices, (): (number | undefined)[] => []);
  mapLinks(effect, (name, target, owner) => {
    targets[indices.get(owner.join())!].push(target && indices.get(target.join()));
    return name;
  });
  return targets;
}

/** A cue may name its loop's system, and the signals of a nested effect start with its name. */
function followSignals(given: Effect, { name: old, nested }: System, name: string): Effect {
  const cues = given.cues.map((cue) => (old !== '' && cue.loopsWith === old ? { ...cue, loopsWith: name } : cue));
  const effect: Effect = { ...given, cues };
  const own = nested ? signalNames(effect).filter((signal) => signal.startsWith(`${old}/`)) : [];
  return own.reduce((next, signal) => renameSignal(next, signal, name + signal.slice(old.length)), effect);
}

/** Throws a `FieldError` if the new name would break a link, or lead it to another system. */
export function renameSystem(effect: Effect, path: Path, name: string): Effect {
  const relinked = mapLinks(effect, (old, target) => (dequal(target, path) ? name : old));
  const renamed = withValue(followSignals(relinked, valueAt(effect, path), name), [...path, 'name'], name);
  const targets = linkTargets(renamed).flat();
  if (
    linkTargets(effect)
      .flat()
      .every((target, i) => target === undefined || target === targets[i])
  )
    return renamed;
  const reason =
    name === ''
      ? 'a system that another links to needs a name.'
      : `a link could not tell two systems named ${JSON.stringify(name)} apart.`;
  throw new FieldError([...path, 'name'], reason);
}
