// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Blast" | "Billows" | "Flash" | "Dust" | "Streaks" | "Rocks" | "Shock ring" | "Scorch", never>;
export default effect;
