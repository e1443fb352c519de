import type { Note } from '../base/report';
import type { Effect } from '../format/effect';

/** What another tool's file becomes. */
export interface Imported {
  readonly effect: Effect;
  /** By path from the effect's file. */
  readonly files: ReadonlyMap<string, Uint8Array | string>;
  readonly notes: readonly Note[];
}

/** One of the effects in a file that holds several. */
export interface Choice {
  /** Its own within the set, and fit for a file. */
  readonly name: string;
  /** A prefab's path, or the path to an object in a scene. */
  readonly place: string;
  readonly systems: number;
  /** How many times it is there. */
  readonly copies: number;
}
