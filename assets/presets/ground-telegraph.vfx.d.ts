// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Shade" | "Fill" | "Border" | "Wall" | "Embers" | "Flash" | "Blast", never>;
export default effect;
