// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Wake" | "Edge" | "Motes", never, {
  parameters: { base: "point"; tip: "point"; };
  variant: never;
  signal: never;
  cue: never;
}>;
export default effect;
