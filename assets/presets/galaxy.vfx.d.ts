// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Arms" | "Bulge" | "Giants" | "Halo" | "Beacons" | "Core" | "Void", never>;
export default effect;
