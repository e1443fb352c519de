// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Rune circle" | "Eddy" | "Rays" | "Spirals" | "Runes" | "Motes" | "Glow" | "Shade", never>;
export default effect;
