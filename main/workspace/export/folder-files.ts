import type { Note } from '../../../modules/base/report';
import type { EffectSource } from '../files/used-files';
import type { Changes } from '../files/write-outputs';

export interface AddedEffect {
  /** The path of its main file, from the output folder. */
  readonly output: string;
  readonly notes: readonly Note[];
}

/** Gathers the files of a folder's export, for one target. */
export interface FolderFiles {
  /** `name` is the effect's path from the folder. One that throws adds nothing. */
  add(name: string, source: EffectSource): Promise<AddedEffect>;
  /** `failed` are the names of the other effects. */
  finish(failed: readonly string[]): Promise<Changes>;
}
