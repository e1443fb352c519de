// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Ring" | "Void" | "Vortex" | "Rim" | "Haze" | "Inflow" | "Eye" | "Sparks" | "Ground glow" | "Shade", never>;
export default effect;
