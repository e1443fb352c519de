// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Smoke" | "Glow" | "Plume" | "Vents" | "Star" | "Sparks" | "Casing", never>;
export default effect;
