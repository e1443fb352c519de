import type { Path } from '../../modules/fields/validate';
import { canMove, type Destination } from '../document/system-moves';
import { shareOf } from '../ui/drag';
import type { SystemRow } from './system-rows';

/** A place to drop systems, and the row that shows it. */
export interface Drop extends Destination {
  readonly row: number;
  readonly depth: number;
}

/**
 * The middle of a row drops into it, an edge beside it, and the space below the list at the end of the top level. A
 * nested effect takes nothing in, so a drop on it or on its systems goes beside it.
 */
export function dropAt(
  event: MouseEvent,
  elements: readonly Element[],
  rows: readonly SystemRow[],
  dragged: readonly Path[],
): Drop | undefined {
  const row = elements.findIndex((element) => shareOf(element, event).y < 1);
  const { x, y } = shareOf(elements.at(row)!, event);
  const { path, owner, kind, isFolded } = rows.at(row)!;
  const target = owner ?? path;
  const depth = target.length / 2 - 1;
  const edge = kind === 'nested' ? 0.5 : 0.25;
  let drop: Drop = { target, where: y < edge ? 'before' : y >= 1 - edge ? 'after' : 'into', row, depth };
  if (row < 0) drop = { target: path.slice(0, 2), where: 'after', row: rows.length - 1, depth: 0 };
  else if (owner || (kind === 'nested' && drop.where === 'after')) {
    const last = rows.findLastIndex((each) => String(each.owner ?? each.path) === String(target));
    drop = { target, where: 'after', row: last, depth };
  }
  // The line below a parent is also the line above its first child.
  else if (drop.where === 'after' && isFolded === false)
    drop = { target: rows[row + 1].path, where: 'before', row: row + 1, depth: depth + 1 };
  return x >= 0 && x <= 1 && canMove(dragged, drop) ? drop : undefined;
}
