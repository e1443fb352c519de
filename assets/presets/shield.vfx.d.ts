// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Shell" | "Cells" | "Seam" | "Hits" | "Flash" | "Shards", never, {
  parameters: { struck: "point"; };
  variant: never;
  signal: "hit";
  cue: never;
}>;
export default effect;
