// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Core" | "Wisps" | "Dust" | "Release" | "Shock Ring" | "Floor Glow", "Figure">;
export default effect;
