// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Motes" | "Streaks" | "Rings" | "Floor Glow" | "Spiral" | "Wink" | "Beam" | "Runes", "Figure">;
export default effect;
