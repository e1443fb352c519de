// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Flakes" | "Crystals" | "Drift", never>;
export default effect;
