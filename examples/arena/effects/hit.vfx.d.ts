// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Sparks" | "Flash" | "Ring", never>;
export default effect;
