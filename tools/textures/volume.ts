/** Draws a cloud of smoke and fire in the cube from −1 to 1, seen along +Z and lit from above. */
import { ramp, type Rgb } from './maths';
import type { Painter } from './picture';

export interface Cloud {
  /** Sets `density` (extinction for each unit of length) and `heat` (0 to 1), which start at 0. */
  sample(x: number, y: number, z: number, point: { density: number; heat: number }): void;
  readonly albedo: number;
  /** The share of light that reaches even the deepest shadow. */
  readonly ambient: number;
  /** The light that a heat gives, if not that of fire. */
  readonly glow?: (heat: number) => Rgb;
}

const fireColors: readonly Rgb[] = [
  [0, 0, 0],
  [0.08, 0.005, 0],
  [0.3, 0.04, 0],
  [0.55, 0.15, 0.002],
  [0.78, 0.37, 0.012],
  [1, 0.72, 0.1],
];

export const fireColor = (heat: number): Rgb => ramp(fireColors, heat);

const slices = 96;
/** Light scatters onward inside smoke, so it gets further than a ray from the eye does. */
const shadowStrength = 0.8;

/**
 * Works down from the top, a row of pixels at a time. Each voxel takes its light from a blur of those above it and
 * toward the eye, which gives soft self-shadowing in one pass.
 */
export function renderCloud(size: number, cloud: Cloud): Painter {
  const pixels = new Float32Array(size * size * 4);
  const point = { density: 0, heat: 0 };
  let above = new Float32Array(size * slices).fill(1);
  let below = above.slice();
  for (let row = 0; row < size; row++) {
    for (let column = 1; column < size - 1; column++) {
      const pixel = (row * size + column) * 4;
      let clear = 1;
      for (let slice = 1; slice < slices; slice++) {
        const voxel = column * slices + slice;
        const light =
          0.25 * above[voxel] +
          0.3 * above[voxel - slices] +
          0.35 * above[voxel - slices - 1] +
          0.1 * above[voxel + slices];
        point.density = point.heat = 0;
        cloud.sample((2 * column + 1) / size - 1, 1 - (2 * row + 1) / size, (2 * slice) / slices - 1, point);
        below[voxel] = point.density > 0 ? light * Math.exp((-point.density * shadowStrength * 2) / size) : light;
        if (point.density <= 0 || clear < 0.002) continue;
        const seen = clear * (1 - Math.exp((-point.density * 2) / slices));
        const scattered = cloud.albedo * (cloud.ambient + (1 - cloud.ambient) * light);
        const glow = (cloud.glow ?? fireColor)(point.heat);
        for (let i = 0; i < 3; i++) pixels[pixel + i] += seen * (scattered + glow[i]);
        clear -= seen;
      }
      pixels[pixel + 3] = 1 - clear;
    }
    [above, below] = [below, above];
  }
  return (x, y) => {
    const pixel = (Math.floor(((1 - y) / 2) * size) * size + Math.floor(((x + 1) / 2) * size)) * 4;
    const alpha = pixels[pixel + 3];
    if (alpha < 0.002) return [cloud.albedo / 2, cloud.albedo / 2, cloud.albedo / 2, 0];
    return [pixels[pixel] / alpha, pixels[pixel + 1] / alpha, pixels[pixel + 2] / alpha, alpha];
  };
}
