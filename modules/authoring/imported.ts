import type { Note } from '../base/report';
import type { Effect } from '../format/effect';

/** What another tool's file becomes. */
export interface Imported {
  readonly effect: Effect;
  /** By path from the effect's file. */
  readonly files: ReadonlyMap<string, Uint8Array | string>;
  readonly notes: readonly Note[];
}
