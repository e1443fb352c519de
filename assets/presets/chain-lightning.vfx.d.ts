// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Bolt" | "Forks" | "Cast" | "Hits" | "Arcs" | "Sparks", never, {
  parameters: { targets: "path"; };
  variant: never;
  signal: never;
  cue: never;
}>;
export default effect;
