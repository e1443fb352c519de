import { dequal } from 'dequal';
import { isEmptyParent } from '../../../modules/compiler/nesting/groups';
import type { Path } from '../../../modules/fields/validate';
import { allSystems, type PlacedSystem } from '../../../modules/format/effect';
import type { EffectDocument } from '../../document/effect-document';
import { followSystem } from '../../document/follow-system';
import { isWithin } from '../../document/paths';
import { Store } from '../../document/store';

/**
 * Solo and mute. Each covers one system, not its children, or else all that is in a group or a nested effect. A hidden
 * system still simulates, so its sub-emitters play. While anything is soloed, only what is soloed is drawn.
 */
export class Visibility extends Store {
  private systems: readonly PlacedSystem[];
  /** Depth-first indices. */
  private muted = new Set<number>();
  private soloed = new Set<number>();

  constructor(document: EffectDocument) {
    super();
    let { generation, expanded: effect } = document;
    this.systems = allSystems(effect);
    document.subscribe(() => {
      if (document.expanded === effect && document.generation === generation) return;
      const before = this.systems;
      const isEdit = document.generation === generation;
      ({ generation, expanded: effect } = document);
      this.systems = allSystems(effect);
      if (this.muted.size + this.soloed.size === 0) return;
      const carry = (marks: Set<number>): Set<number> =>
        new Set(
          isEdit ? [...marks].map((index) => followSystem(index, before, this.systems)).filter((i) => i >= 0) : [],
        );
      [this.muted, this.soloed] = [carry(this.muted), carry(this.soloed)];
      this.changed();
    });
  }

  /** Depth-first indices of the systems that are not drawn. */
  get hidden(): ReadonlySet<number> {
    if (this.soloed.size === 0) return this.withContents(this.muted);
    const shown = this.withContents(this.soloed);
    return new Set([...this.systems.keys()].filter((index) => !shown.has(index)));
  }

  isMuted(path: Path): boolean {
    return this.muted.has(this.indexOf(path));
  }

  isSoloed(path: Path): boolean {
    return this.soloed.has(this.indexOf(path));
  }

  isShown(path: Path): boolean {
    return !this.hidden.has(this.indexOf(path));
  }

  toggleMute(path: Path): void {
    this.toggle(this.muted, path);
  }

  toggleSolo(path: Path): void {
    this.toggle(this.soloed, path);
  }

  private withContents(marks: ReadonlySet<number>): ReadonlySet<number> {
    const { systems } = this;
    const groups = [...marks].flatMap((index) => (isEmptyParent(systems[index].system) ? [systems[index].path] : []));
    if (groups.length === 0) return marks;
    return new Set(
      [...systems.keys()].filter((i) => marks.has(i) || groups.some((group) => isWithin(systems[i].path, group))),
    );
  }

  private toggle(marks: Set<number>, path: Path): void {
    const index = this.indexOf(path);
    if (index >= 0 && !marks.delete(index)) marks.add(index);
    this.changed();
  }

  private indexOf(path: Path): number {
    return this.systems.findIndex((placed) => dequal(placed.path, path));
  }
}
