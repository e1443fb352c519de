// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx';
declare const effect: ImportedEffect<"Fireflies", never>;
export default effect;
