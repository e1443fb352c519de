import type { Path } from '../../modules/fields/validate';
import type { Effect } from '../../modules/format/effect';

/** What undo brings back. */
export interface Revision {
  readonly effect: Effect;
  /** The path of the selected system or mesh. */
  readonly selection: Path | undefined;
  /** Further systems, which the inspector edits along with it. */
  readonly alsoSelected?: readonly Path[];
}
