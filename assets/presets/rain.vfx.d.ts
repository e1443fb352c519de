// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Drops" | "Splash" | "Ripple", never>;
export default effect;
