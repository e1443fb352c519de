// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Flames" | "Licks" | "Glow" | "Heat" | "Embers" | "Smoke" | "Coals" | "Logs" | "Ash", never>;
export default effect;
