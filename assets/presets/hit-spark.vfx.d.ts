// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx';
declare const effect: ImportedEffect<"Sparks" | "Flash" | "Glint" | "Ring" | "Specks" | "Puff", never>;
export default effect;
