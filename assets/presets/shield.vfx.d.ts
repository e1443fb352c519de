// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx';
declare const effect: ImportedEffect<"Shell" | "Cells" | "Seam" | "Hits" | "Flash" | "Shards", never>;
export default effect;
