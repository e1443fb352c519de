import type { Plugin } from 'vite';
import { isLibrary } from '../environments.ts';

/**
 * For the library: the first chunk's named numbers are written out where they are used, which is shorter than a name.
 * The bundler does that only for those that one file imports from another.
 */
export const inlineNumbers: Plugin = {
  name: 'kunai:inline-numbers',
  applyToEnvironment: isLibrary,
  async renderChunk(code, { name }) {
    // The compiler is slow to load, and the editor's build does without it.
    if (name === 'runtime') return (await import('./inline.ts')).withNumbersInlined(code);
  },
};
