// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx';
declare const effect: ImportedEffect<"Banks" | "Blanket" | "Tendrils", never>;
export default effect;
