// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx';
declare const effect: ImportedEffect<"Drops" | "Splash" | "Ripple", never>;
export default effect;
