// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Fire" | "Flash" | "Glow" | "Shock ring" | "Dust" | "Smoke" | "Sparks" | "Debris" | "Scorch" | "Cinders", never>;
export default effect;
