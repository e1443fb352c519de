// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Drops" | "Splashes" | "Ripples" | "Mist", never>;
export default effect;
