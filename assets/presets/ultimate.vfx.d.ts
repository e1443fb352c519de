// Written by kunai-vfx/vite.
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<"Charge" | "Shade" | "Vortex" | "Fence" | "Halo" | "Orb" | "Glint" | "Arcs" | "Inflow" | "Impact" | "Light" | "Pillar" | "Wave" | "Shock ring" | "Blast" | "Surge" | "Spikes" | "Sparks" | "Debris" | "Stain" | "Cracks" | "Aftermath" | "Flames" | "Motes" | "Snow" | "Bubbles", never, {
  parameters: { power: "number"; energy: "gradient"; cloud: "gradient"; stain: "color"; flames: "number"; shards: "number"; bubbles: "number"; };
  variant: "fire" | "ice" | "poison";
  signal: "charge" | "impact" | "aftermath";
  cue: "hum" | "boom" | "settle";
}>;
export default effect;
