// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx';
declare const effect: ImportedEffect<"Arms" | "Bulge" | "Giants" | "Halo" | "Beacons" | "Core", never>;
export default effect;
