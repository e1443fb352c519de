// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Core" | "Flames" | "Tongues" | "Ribbon" | "Embers" | "Wake" | "Flash" | "Shock ring" | "Blast" | "Sparks" | "Smoke" | "Scorch" | "Cinders", never, {
  parameters: Record<never, never>;
  variant: never;
  signal: "impact";
  cue: "launch" | "boom";
}>;
export default effect;
