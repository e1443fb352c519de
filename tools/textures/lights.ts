/** Glows, flares and streaks. They are white, so that the particle gives the colour. */
import { bell, hash, saturate, smoothstep, turn } from './maths';
import { fractal, period, smooth } from './noise';
import { type Picture, rimFade, sprite } from './picture';

/** The angle as a noise coordinate, which meets itself after a turn. */
export const around = (x: number, y: number): number => (Math.atan2(y, x) / turn) * period;

export const glow = sprite(128, (x, y) => {
  const radius = Math.hypot(x, y);
  return rimFade(radius, 0.2) / (1 + (radius / 0.2) ** 2) ** 1.2;
});

/** For stretched particles, whose head is on the left. */
export const spark: Picture = {
  tileSize: [128, 32],
  painter: () => (x, y) => {
    const body = smoothstep(-1, -0.75, x) * saturate((1 - x) / 1.75);
    return bell(y, 0.08 + 0.42 * body) * body * rimFade(Math.abs(y));
  },
};

function ray(along: number, across: number, length: number): number {
  const left = saturate(1 - Math.abs(along) / length);
  return bell(across, 0.008 + 0.06 * left ** 3) * left ** 1.3;
}

export const star = sprite(256, (x, y) => {
  const radius = Math.hypot(x, y);
  const [u, v] = [(x + y) * Math.SQRT1_2, (x - y) * Math.SQRT1_2];
  const rays = ray(x, y, 0.98) + ray(y, x, 0.98) + 0.5 * (ray(u, v, 0.45) + ray(v, u, 0.45));
  return 1 - Math.exp(-1.6 * rays - 0.9 * Math.exp(-radius * 9) * rimFade(radius, 0.3));
});

/** Uneven spikes, for the first frames of a hit. */
export const impact = sprite(256, (x, y) => {
  const radius = Math.hypot(x, y);
  let light = 1.5 * Math.exp(-radius * 9);
  for (let i = 0; i < 17; i++) {
    const angle = ((i + 0.8 * hash(i, 1)) / 17) * turn;
    const along = x * Math.cos(angle) + y * Math.sin(angle);
    if (along > 0) light += ray(along, y * Math.cos(angle) - x * Math.sin(angle), 0.35 + 0.63 * hash(i, 2) ** 1.5);
  }
  return (1 - Math.exp(-1.3 * light)) * rimFade(radius, 0.9);
});

/** A sharp front, with streaks that trail toward the centre. */
export const shockRing = sprite(384, (x, y) => {
  const angle = around(x, y);
  const radius = Math.hypot(x, y);
  const behind = 0.9 + 0.004 * fractal(angle * 2, 0.5, 0.3) - radius;
  const streaks = saturate(0.5 + 0.8 * fractal(angle * 5, radius * 3, 2.4));
  const wake = smoothstep(-0.015, 0.01, behind) * Math.exp(-Math.abs(behind) / (0.025 + 0.09 * streaks));
  const front = bell(behind, 0.012) * (0.5 + 0.3 * smooth(angle, 4.4, 1.3));
  return (front + 0.55 * wake * (0.3 + streaks)) * smoothstep(0.3, 0.6, radius);
});

/** Three sprites in one sheet, so that their systems draw together. */
export const hitLights: Picture = {
  tileSize: [256, 256],
  tiles: [3, 1],
  painter: (tile) => [impact, star, shockRing][tile].painter(0),
};

/** Strands that repeat along X, for trails. */
export const ribbon: Picture = {
  tileSize: [256, 64],
  painter: () => (x, y) => {
    const along = (x * period) / 2;
    const across = y + 0.2 * smooth(along, y, 1.5);
    const strands = Math.exp(-5 * Math.abs(fractal(along, across * 2.6, 5.5, 2)));
    return bell(across, 0.5) * (0.25 + 0.75 * strands) * rimFade(Math.abs(y), 0.6);
  },
};

/** Rays of light that stand on the lower edge. */
export const shaft: Picture = {
  tileSize: [128, 256],
  painter: () => (x, y) => {
    const rays = saturate(0.55 + 0.7 * fractal(x * 3.5, y * 0.2, 3.3, 3));
    const fall = saturate(1 - (y + 1) / (1.1 + 0.85 * rays)) ** 2;
    return rays * fall * smoothstep(-1, -0.92, y) * rimFade(Math.abs(x), 0.1);
  },
};

/** Filaments that wind into a dark eye. */
export const swirl = sprite(384, (x, y) => {
  const radius = Math.hypot(x, y);
  const wound = around(x, y) + 2.6 * Math.log(radius + 0.04);
  const filaments = Math.exp(-5 * Math.abs(fractal(wound, radius * 1.6, 1.4)));
  const clouds = saturate(0.45 + fractal(wound, radius * 2, 6.6, 5));
  return filaments * clouds * 1.2 * smoothstep(0.02, 0.75, radius) * rimFade(radius, 0.82);
});
