// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Swarm" | "Shade", never, {
  parameters: { target: "point"; turbulence: "number"; palette: "gradient"; };
  variant: never;
  signal: never;
  cue: never;
}>;
export default effect;
