// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Smoke" | "Flames" | "Embers" | "Ash" | "Impact" | "Flash" | "Floor Glow", "Figure">;
export default effect;
