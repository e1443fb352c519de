// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Skirt" | "Kick" | "Grit" | "Ripple", never>;
export default effect;
