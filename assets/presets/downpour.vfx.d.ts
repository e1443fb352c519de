// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx';
declare const effect: ImportedEffect<"Drops" | "Splashes" | "Ripples" | "Mist", never>;
export default effect;
