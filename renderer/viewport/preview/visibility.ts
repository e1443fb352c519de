import { dequal } from 'dequal';
import type { Path } from '../../../modules/fields/validate';
import { allSystems, type PlacedSystem } from '../../../modules/format/effect';
import type { EffectDocument } from '../../document/effect-document';
import { Store } from '../../document/store';

/** Where a system is after an edit, which may have changed, renamed, moved or deleted it. */
function follow(index: number, before: readonly PlacedSystem[], after: readonly PlacedSystem[]): number {
  const { system, path } = before[index];
  const kept = new Set(before.map((placed) => placed.system));
  const isInPlace = (placed: PlacedSystem): boolean => dequal(placed.path, path);
  const tests: ((placed: PlacedSystem) => boolean)[] = [
    (placed) => placed.system === system,
    (placed) => !kept.has(placed.system) && placed.system.name === system.name && isInPlace(placed),
    (placed) => !kept.has(placed.system) && placed.system.name === system.name,
    (placed) => before.length === after.length && isInPlace(placed),
  ];
  return tests.map((test) => after.findIndex(test)).find((found) => found >= 0) ?? -1;
}

/**
 * Solo and mute. Each covers one system, not its children. A hidden system still simulates, so its sub-emitters play.
 * While anything is soloed, only what is soloed is drawn.
 */
export class Visibility extends Store {
  private systems: readonly PlacedSystem[];
  /** Depth-first indices. */
  private muted = new Set<number>();
  private soloed = new Set<number>();

  constructor(document: EffectDocument) {
    super();
    let { generation, effect } = document;
    this.systems = allSystems(effect);
    document.subscribe(() => {
      if (document.effect === effect && document.generation === generation) return;
      const before = this.systems;
      const isEdit = document.generation === generation;
      ({ generation, effect } = document);
      this.systems = allSystems(effect);
      if (this.muted.size + this.soloed.size === 0) return;
      const carry = (marks: Set<number>): Set<number> =>
        new Set(isEdit ? [...marks].map((index) => follow(index, before, this.systems)).filter((i) => i >= 0) : []);
      [this.muted, this.soloed] = [carry(this.muted), carry(this.soloed)];
      this.changed();
    });
  }

  /** Depth-first indices of the systems that are not drawn. */
  get hidden(): ReadonlySet<number> {
    if (this.soloed.size === 0) return this.muted;
    return new Set([...this.systems.keys()].filter((index) => !this.soloed.has(index)));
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

  private toggle(marks: Set<number>, path: Path): void {
    const index = this.indexOf(path);
    if (index >= 0 && !marks.delete(index)) marks.add(index);
    this.changed();
  }

  private indexOf(path: Path): number {
    return this.systems.findIndex((placed) => dequal(placed.path, path));
  }
}
