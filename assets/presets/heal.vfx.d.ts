// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx';
declare const effect: ImportedEffect<"Pool" | "Circle" | "Wave" | "Column" | "Swirls" | "Crosses" | "Motes", never>;
export default effect;
