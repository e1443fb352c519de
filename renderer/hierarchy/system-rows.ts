import { isEmptyParent } from '../../modules/compiler/nesting/groups';
import type { Path } from '../../modules/fields/validate';
import { allSystems, type PlacedSystem, type System } from '../../modules/format/effect';
import type { EffectDocument } from '../document/effect-document';
import { foldsOf } from '../document/folds';

/** A row of the list of systems. */
export interface SystemRow extends PlacedSystem {
  /** Depth first, in the effect as it plays. */
  readonly index: number;
  readonly kind: 'system' | 'group' | 'nested';
  /** For a row that a nested effect brings, the path of that effect. It cannot be edited here. */
  readonly owner?: Path;
  readonly name: string;
  /** `undefined` if it has nothing to fold. */
  readonly isFolded?: boolean;
}

const kindOf = ({ group, nested }: System): SystemRow['kind'] => (nested ? 'nested' : group ? 'group' : 'system');

/** Those that are not folded away. */
export function rowsOf(document: EffectDocument): SystemRow[] {
  const folds = foldsOf(document);
  const own = new Map(allSystems(document.effect).map((placed) => [placed.path.join(), placed]));
  let owner: Path | undefined;
  let hiddenBelow = Infinity;
  return allSystems(document.expanded).flatMap((played, index): SystemRow[] => {
    const { system, path } = played;
    if (path.length > hiddenBelow) return [];
    hiddenBelow = Infinity;
    const placed = own.get(path.join());
    if (!placed) {
      const name = system.name.slice(system.name.lastIndexOf('/') + 1);
      return [{ ...played, index, kind: isEmptyParent(system) ? 'group' : 'system', owner, name }];
    }
    owner = path;
    const isFolded = system.children.length > 0 ? folds.isFolded(path) : undefined;
    if (isFolded) hiddenBelow = path.length;
    return [{ ...placed, index, kind: kindOf(placed.system), name: placed.system.name, isFolded }];
  });
}
