import { memoized } from '../../modules/base/memoized';
import type { Path } from '../../modules/fields/validate';
import { allSystems, type Effect, type PlacedSystem } from '../../modules/format/effect';
import type { EffectDocument } from './effect-document';
import { followSystem } from './follow-system';
import { isWithin } from './paths';
import { Store } from './store';

/** Which branches of the document's systems are folded away. None of it is saved. A nested effect starts folded. */
class Folds extends Store {
  /** Counts the times that the user has folded or unfolded. */
  version = 0;
  private systems: readonly PlacedSystem[];
  /** The depth-first indices of those that are not as they start. */
  private turned = new Set<number>();
  /** For the effects of tabs that are not on show. */
  private readonly parked = new WeakMap<Effect, Set<number>>();

  constructor(private readonly document: EffectDocument) {
    super();
    let { generation, effect } = document;
    this.systems = allSystems(effect);
    document.subscribe(() => {
      const [before, isLoad] = [this.systems, document.generation !== generation];
      if (isLoad) this.parked.set(effect, this.turned);
      if (isLoad || document.effect !== effect) {
        ({ generation, effect } = document);
        this.systems = allSystems(effect);
        const followed = (): number[] => [...this.turned].map((index) => followSystem(index, before, this.systems));
        this.turned = new Set(isLoad ? this.parked.get(effect) : followed().filter((index) => index >= 0));
      }
      // Whatever selects a system brings it into view.
      const { selected } = document;
      for (const index of this.turned) if (selected && this.holds(index, selected.path)) this.turned.delete(index);
    });
  }

  isFolded(path: Path): boolean {
    const index = this.indexOf(path);
    return index >= 0 && this.turned.has(index) !== !!this.systems[index].system.nested;
  }

  isHidden(path: Path): boolean {
    for (let end = 2; end < path.length; end += 2) if (this.isFolded(path.slice(0, end))) return true;
    return false;
  }

  /** A selection that goes out of sight passes to its branch. */
  setFolded(paths: readonly Path[], isFolded: boolean): void {
    for (const path of paths) {
      const index = this.indexOf(path);
      if (isFolded === !!this.systems[index].system.nested) this.turned.delete(index);
      else this.turned.add(index);
    }
    const { selectedPaths } = this.document;
    if (selectedPaths.some((path) => this.isHidden(path))) {
      let [shown] = selectedPaths;
      while (this.isHidden(shown)) shown = shown.slice(0, -2);
      this.document.select(shown);
    }
    this.version++;
    this.changed();
  }

  private holds(index: number, path: Path): boolean {
    const branch = this.systems[index].path;
    return path.length > branch.length && isWithin(path, branch);
  }

  private indexOf(path: Path): number {
    return this.systems.findIndex((placed) => placed.path.length === path.length && isWithin(path, placed.path));
  }
}

export type { Folds };

/** The list of systems and the timeline share them. */
export const foldsOf = memoized((document: EffectDocument) => new Folds(document));
