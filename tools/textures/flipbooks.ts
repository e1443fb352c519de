/** Fire and smoke, ray-marched through animated volumes. */
import { bell, lerp, type Rgb, saturate, smoothstep } from './maths';
import { bulges, fractal, period, smooth } from './noise';
import { type Picture, rimFade } from './picture';
import { type Cloud, fireColor, renderCloud } from './volume';

interface Puff {
  readonly seed: number;
  /** From 0 to 1. */
  readonly age: number;
  readonly radius: number;
  readonly density: number;
  /** The depth over which the surface reaches its full density. */
  readonly softness: number;
  /** How far it has torn into wisps. */
  readonly erosion: number;
  readonly heat: number;
}

/** A ball covered in bulges upon bulges, which roll up through its middle and down its sides as in a vortex ring. */
function billowing({ seed, age, radius, density, softness, erosion, heat }: Puff): Cloud['sample'] {
  return (x, y, z, point) => {
    const distance = Math.sqrt(x * x + y * y + z * z);
    if (distance > 0.98 || distance > radius * 1.45) return;
    const inward = 1 - (0.22 * age * y) / radius;
    const stir = 0.05 + 0.3 * erosion;
    let u = (x / radius) * inward + seed;
    let v = y / radius - age * (0.75 - (0.55 * (x * x + z * z)) / (radius * radius));
    const w = (z / radius) * inward;
    u += stir * smooth(v * 1.6, w * 1.6 + age, u * 1.6);
    v += stir * smooth(w * 1.6 + 3, u * 1.6, v * 1.6 - age);
    const lobes = 1 - distance / radius + 0.38 * bulges(u * 1.5, v * 1.5, w * 1.5 + age * 0.5);
    if (lobes < -0.14) return;
    const detail =
      0.15 * bulges(u * 3.3, v * 3.3, w * 3.3 + age * 1.6) +
      0.07 * bulges(u * 7.1, v * 7.1, w * 7.1 + age * 3) +
      0.03 * bulges(u * 15, v * 15, w * 15 + age * 5);
    const depth = lobes + detail;
    if (depth <= 0) return;
    const patches = fractal(u * 1.7 + 5, v * 1.7, w * 1.7 + age, 3);
    const left = smoothstep(erosion * 1.5 - 1.1, erosion * 1.5 - 0.5, patches + detail * 2);
    point.density = density * smoothstep(0, softness, depth) * left * rimFade(distance, 0.85);
    // Bulges meet the air and cool first, so the fire lasts in the creases and inside.
    point.heat =
      heat > 0
        ? saturate(heat * 1.75 - 1.1 + Math.min(depth * 3, 0.6) - detail * 4 + patches * 0.8) * smoothstep(0, 0.2, heat)
        : 0;
  };
}

/** Plays once: a ball of fire swells, sooty crusts close over it, and the smoke thins away. */
export const explosion: Picture = {
  tileSize: [192, 192],
  tiles: [6, 6],
  painter(frame) {
    const age = frame / 35;
    const sample = billowing({
      seed: 2.3,
      age,
      radius: lerp(0.76, 0.36, Math.exp(-age * 6)),
      density: 42 * smoothstep(1.02, 0.3, age) ** 2,
      softness: lerp(0.07, 0.25, age * age),
      erosion: smoothstep(0.35, 1.1, age),
      heat: Math.exp(-age * 1.7) * smoothstep(0.95, 0.5, age),
    });
    return renderCloud(192, { sample, albedo: 0.036, ambient: 0.07 });
  },
};

/** Plays once, for a ramp to colour: its smoke lies below 0.2, and its fire runs from there to 1. */
export const explosionGrey: Picture = {
  tileSize: [160, 160],
  tiles: [5, 5],
  channels: 'grey',
  painter(frame) {
    const age = frame / 24.5;
    const sample = billowing({
      seed: 6.7,
      age,
      radius: lerp(0.76, 0.38, Math.exp(-age * 6)),
      density: 60 * smoothstep(1.08, 0.4, age) ** 2,
      softness: lerp(0.05, 0.18, age * age),
      erosion: smoothstep(0.35, 1.1, age),
      heat: Math.exp(-age * 1.35) * smoothstep(1, 0.5, age),
    });
    const glow = (heat: number): Rgb => [0.88 * heat, 0.88 * heat, 0.88 * heat];
    return renderCloud(160, { sample, albedo: 0.19, ambient: 0.12, glow });
  },
};

/** Plays once: a pale puff, to be tinted, that rolls open and tears apart. */
export const smoke: Picture = {
  tileSize: [128, 128],
  tiles: [6, 6],
  painter(frame) {
    const age = frame / 35;
    const sample = billowing({
      seed: 5.1,
      age: age * 1.2,
      radius: lerp(0.8, 0.58, Math.exp(-age * 3)),
      density: 15 * Math.exp(-age * 1.9) * smoothstep(1.02, 0.7, age),
      softness: lerp(0.16, 0.35, age),
      erosion: lerp(0.25, 0.9, age),
      heat: 0,
    });
    return renderCloud(128, { sample, albedo: 1, ambient: 0.14 });
  },
};

const flameSlices = 48;

/** Fuel burns in a thin sheet where it meets the air, so a flame is brightest where that sheet is seen edge on. */
function flameLight(x: number, height: number, phase: number): number {
  // Gas speeds up as it rises. The noise moves by a whole period in each loop.
  const rise = 3.3 * (height + 0.06) ** 0.7 - phase * period;
  const sway = 0.14 + 0.55 * height;
  const width = 0.85 * smoothstep(-0.12, 0.24, height) ** 0.6 * (1 - 0.5 * height);
  let light = 0;
  for (let slice = 0; slice < flameSlices; slice++) {
    const z = (1.6 * (slice + 0.5)) / flameSlices - 0.8;
    const u = x + sway * (0.7 * smooth(x * 1.2, rise, z * 1.2) + 0.3 * smooth(x * 3, rise * 2, z * 3 + 4));
    const tongues = fractal(u * 2.5 + 3, rise, z * 2.5, 3);
    const fuel = 1 - Math.sqrt(u * u + z * z) / width - 1.15 * height + tongues * (0.35 + 1.2 * height);
    if (fuel > -0.2) light += bell(fuel - 0.09, 0.07) + 0.22 * smoothstep(0.05, 0.4, fuel);
  }
  return light / flameSlices;
}

/** Loops: tongues of flame that stand on the lower edge. */
export const flame: Picture = {
  tileSize: [96, 192],
  tiles: [12, 4],
  painter: (frame) => (x, y) => {
    const height = (y + 1) / 2;
    const edges = smoothstep(0.01, 0.2, height) * rimFade(height, 0.8) * rimFade(Math.abs(x));
    const glow = 1 - Math.exp(-7 * flameLight(x, height, frame / 48));
    const [red, green, blue] = fireColor(0.42 + glow * (0.66 - 0.3 * height));
    return [1, green / red, blue / red, glow * red * edges];
  },
};
