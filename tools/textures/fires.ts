/** Drawn flames, whose grey is their heat. */
import { hash, lerp, saturate, smoothstep, turn } from './maths';
import { grey, type Picture, type Texel } from './picture';
import { clouds, waves, wrapped } from './tiling';

/** How deep a point lies within a drop that is round below and drawn to a point above. */
function drop(x: number, y: number, radius: number, length: number): number {
  if (y < 0) return radius - Math.hypot(x, y);
  const left = 1 - y / length;
  return radius * (left > 0 ? left ** 1.25 * (2.25 - 1.25 * left) : left) - Math.abs(x);
}

const tongues = 7;

/** Above 0 within a flame that stands on the lower edge. It loops as `phase` goes from 0 to 1. */
function heatAt(x: number, y: number, phase: number): number {
  const height = 1.5 * (y + 1);
  // The sway moves by a whole tile in each loop.
  const rise = 0.2 * height - phase;
  const u = x + height * (0.1 * waves(x / 4, rise, 2, 4, 3) + 0.035 * waves(x / 4, rise, 6, 9, 8));
  let depth = drop(u, height - 0.74, 0.66, 1.45 + 0.15 * Math.sin(2 * turn * phase));
  // Tongues climb its sides in turn, tear off and burn out.
  for (let i = 0; i < tongues; i++) {
    const age = wrapped(phase + i / tongues);
    const side = (i % 2 ? 1 : -1) * lerp(0.35, 0.68, hash(i, 2)) * smoothstep(-0.15, 0.25, age) * (1 - 0.6 * age);
    const radius = 0.36 * (1 - age) ** 0.9 * smoothstep(-0.1, 0.15, age);
    const tongue = drop(u - side, height - 0.6 - 2.2 * age ** 1.25, radius, 0.15 + 2.5 * radius);
    depth = Math.max(depth, tongue) + Math.max(0.07 - Math.abs(depth - tongue), 0) ** 2 / 0.28;
  }
  return 1.55 * depth * (1 + 0.3 * clouds(u / 4, rise, 12, 4, 5, 2));
}

const looping = (samples: number, shade: (heat: number) => Texel): Picture => ({
  tileSize: [112, 168],
  tiles: [8, 4],
  channels: 'grey',
  samples,
  painter: (frame) => (x, y) => shade(heatAt(x, y, frame / 32)),
});

export const fires: Record<string, Picture> = {
  'flame-grey': looping(1, (heat) => grey(saturate(0.08 + 1.15 * Math.max(heat, 0)), smoothstep(0, 0.09, heat))),
  'cel-flame': looping(3, (heat) => grey(heat > 0.56 ? 1 : heat > 0.24 ? 0.55 : 0.22, Number(heat > 0.02))),
};
