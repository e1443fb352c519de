// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Coins" | "Glints" | "Collect" | "Glitter" | "Flash" | "Ring", never, {
  parameters: { player: "point"; coins: "number"; };
  variant: never;
  signal: never;
  cue: "drop" | "pull";
}>;
export default effect;
