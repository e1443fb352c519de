// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Sparks" | "Flash" | "Glint" | "Ring" | "Specks" | "Puff" | "Burst", never>;
export default effect;
