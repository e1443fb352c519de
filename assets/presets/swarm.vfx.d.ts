// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx';
declare const effect: ImportedEffect<"Swarm", never, {
  parameters: { target: "point"; turbulence: "number"; palette: "gradient"; };
  variant: never;
  signal: never;
  cue: never;
}>;
export default effect;
