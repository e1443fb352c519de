// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx';
declare const effect: ImportedEffect<"Ring" | "Void" | "Vortex" | "Rim" | "Haze" | "Inflow" | "Eye" | "Sparks" | "Ground glow", never>;
export default effect;
