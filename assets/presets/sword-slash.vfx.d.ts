// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Slash" | "Shade" | "Edge" | "Sparks", never>;
export default effect;
