// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx';
declare const effect: ImportedEffect<"Core" | "Flames" | "Embers" | "Wake" | "Flash" | "Shock ring" | "Blast" | "Sparks" | "Smoke" | "Scorch" | "Cinders", never>;
export default effect;
