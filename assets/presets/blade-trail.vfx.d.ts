// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx';
declare const effect: ImportedEffect<"Wake" | "Edge" | "Motes", "Figure" | "Sword", {
  parameters: { base: "point"; tip: "point"; };
  variant: never;
  signal: never;
  cue: never;
}>;
export default effect;
