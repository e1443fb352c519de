// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Rocket" | "Exhaust" | "Flash" | "Stars" | "Crackle" | "Pistil", never>;
export default effect;
