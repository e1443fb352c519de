// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Core" | "Halo" | "Strands" | "Muzzle" | "Impact" | "Sparks" | "Smoke", never, {
  parameters: { target: "point"; };
  variant: never;
  signal: never;
  cue: never;
}>;
export default effect;
