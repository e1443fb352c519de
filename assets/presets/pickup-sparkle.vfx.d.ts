// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Stars" | "Flare" | "Glow" | "Ring" | "Rays" | "Streamers" | "Glitter", never>;
export default effect;
