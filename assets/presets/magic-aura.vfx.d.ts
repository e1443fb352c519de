// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx';
declare const effect: ImportedEffect<"Rune circle" | "Eddy" | "Rays" | "Spirals" | "Runes" | "Motes" | "Glow", never>;
export default effect;
