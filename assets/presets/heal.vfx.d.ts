// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Pool" | "Circle" | "Wave" | "Column" | "Swirls" | "Crosses" | "Motes", never>;
export default effect;
