import { FieldError, type Path } from '../../modules/fields/validate';
import { allSystems, type Effect, mapSystems, type System } from '../../modules/format/effect';
import { serializeEffect } from '../../modules/format/write';
import type { Clip } from './clips';
import { restoreLinks } from './cut-links';
import type { Revision } from './revision';
import { checkFileSize } from './effect-text';
import { pastedSheet } from './flipbook-tiles';
import { withoutEdge } from './mesh-edits';
import { isWithin, valueAt, withValue } from './paths';
import { insertCopies } from './system-edits';
import { mapLinks } from './system-links';

export interface Pasted extends Revision {
  /** The systems and meshes that it named and this effect lacks. Those links are now None. */
  readonly unlinked: readonly string[];
}

function unlinkStrays(revision: Revision, isPasted: (system: Path) => boolean): Pasted {
  const unlinked = new Set<string>();
  const drop = (name: string): string => (name && unlinked.add(name), '');
  const linked = mapLinks(revision.effect, (name, target, owner) => (!target && isPasted(owner) ? drop(name) : name));
  const all = allSystems(linked);
  let visited = 0;
  const effect = mapSystems(linked, (system) => {
    const { dissolvingMesh } = system.shape;
    const isStray = isPasted(all[visited++].path) && !linked.meshes.some(({ name }) => name === dissolvingMesh);
    if (!isStray || dissolvingMesh === '') return system;
    drop(dissolvingMesh);
    return withoutEdge(system, linked.meshes.length > 0);
  });
  checkFileSize(serializeEffect(effect));
  return { ...revision, effect, unlinked: [...unlinked] };
}

/** One that the effect has already stays as it is. */
function withParametersOf(effect: Effect, { parameters = [] }: Clip): Effect {
  const lacking = parameters.filter(({ name }) => !effect.parameters.some((own) => own.name === name));
  return lacking.length > 0 ? { ...effect, parameters: [...effect.parameters, ...lacking] } : effect;
}

/** Systems go after the first of the `selected` ones. A module replaces that of each. */
export function paste(given: Effect, selected: readonly Path[], clip: Clip): Pasted {
  const effect = withParametersOf(given, clip);
  if ('systems' in clip) {
    const revision = insertCopies(effect, selected.at(0), clip.systems);
    const roots = [revision.selection!, ...revision.alsoSelected!];
    const linked = clip.cut ? restoreLinks(revision.effect, roots, clip.cut) : revision.effect;
    return unlinkStrays({ ...revision, effect: linked }, (path) => roots.some((root) => isWithin(path, root)));
  }
  if (selected.length === 0) throw new FieldError([], 'select a system to take the module.');
  const pasted = selected.reduce((next, path) => {
    const system = valueAt<System>(next, path);
    const sheet = clip.sheet && { textureSheetAnimation: pastedSheet(system, clip.settings.texture, clip.sheet) };
    return withValue(next, path, { ...system, [clip.module]: { ...system[clip.module], ...clip.settings }, ...sheet });
  }, effect);
  const [selection, ...alsoSelected] = selected;
  return unlinkStrays({ effect: pasted, selection, alsoSelected }, (path) =>
    selected.some((own) => own.length === path.length && isWithin(path, own)),
  );
}
