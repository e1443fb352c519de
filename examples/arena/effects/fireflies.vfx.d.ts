// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Fireflies", never>;
export default effect;
