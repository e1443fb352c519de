import type { Path } from '../../modules/fields/validate';
import type { PlacedSystem } from '../../modules/format/effect';
import { canMove, type Destination } from '../document/system-moves';
import { shareOf } from '../ui/drag';

/** A place to drop systems, and the row that shows it. */
export interface Drop extends Destination {
  readonly row: number;
  readonly depth: number;
}

/** The middle of a row drops into it, an edge beside it, and the space below the list at the end of the top level. */
export function dropAt(
  event: MouseEvent,
  rows: readonly Element[],
  all: readonly PlacedSystem[],
  dragged: readonly Path[],
): Drop | undefined {
  const row = rows.findIndex((element) => shareOf(element, event).y < 1);
  const last = all.length - 1;
  const { x, y } = shareOf(rows.at(row)!, event);
  const { path, ancestors, system } = all.at(row)!;
  const depth = ancestors.length;
  let drop: Drop = { target: path, where: y < 0.25 ? 'before' : y > 0.75 ? 'after' : 'into', row, depth };
  if (row < 0) drop = { target: path.slice(0, 2), where: 'after', row: last, depth: 0 };
  // The line below a parent is also the line above its first child.
  else if (drop.where === 'after' && system.children.length > 0)
    drop = { target: all[row + 1].path, where: 'before', row: row + 1, depth: depth + 1 };
  return x >= 0 && x <= 1 && canMove(dragged, drop) ? drop : undefined;
}
