// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Banks" | "Blanket" | "Tendrils", never>;
export default effect;
