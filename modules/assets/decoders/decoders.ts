import { editorOnly } from '../../fields/editor-only';
import type { DecoderName } from './emscripten';

/** The editor, the commands and Node have the decoders' files at hand. A game's page uses its engine's decoders. */
export interface Decoders {
  /** Gives a new instance, from the files at hand. */
  start?(name: DecoderName): Promise<unknown>;
  /** The engine's. Gives the RGBA bytes of the largest level. */
  ktx2?(bytes: Uint8Array): Promise<Uint8Array>;
}

/** `loadEffect` replaces them. */
export const decoders: Decoders = {
  start: editorOnly(async (name) => (await import('./shipped')).startShipped(name)),
};
