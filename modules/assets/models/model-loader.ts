import type { Model } from '../assets';
import type { ReadBytes } from '../read-bytes';

/** Turns models into plain arrays. An engine's adapter supplies it, since the loaders and primitives are the engine's. */
export interface ModelLoader {
  /** For a name such as `box`. Throws the cause. */
  builtin(name: string): Model;
  /** `readBytes` gives the other files that the model names. Rejects with the cause. */
  load(reference: string, bytes: Uint8Array, readBytes: ReadBytes): Promise<Model>;
}
