/** Shields, warnings on the ground, gunfire and loot. */
import { bell, hash, lerp, ramp, type Rgb, saturate, smoothstep, turn } from './maths';
import { grey, type Painter, type Picture, rimFade, type Texel } from './picture';
import { clouds, hexagonal, honeycomb, wrapped } from './tiling';

const mark = (size: number, paint: Painter): Picture => ({
  tileSize: [size, size],
  channels: 'grey',
  samples: 3,
  painter: () => paint,
});

/** A bright border, and a glow that falls away inside it. */
const cellLight = (out: number): number => (out > 0.93 ? 1 : 0.04 + 0.42 * (out / 0.93) ** 5);

function telegraph(x: number, y: number): number {
  const radius = Math.hypot(x, y);
  /** The distance along the circle to the nearest of `count` spokes. */
  const fromSpoke = (count: number, shift = 0): number =>
    (Math.abs(wrapped((Math.atan2(y, x) / turn) * count + 0.5 + shift) - 0.5) * turn * radius) / count;
  const within = (from: number, to: number): boolean => radius > from && radius < to;
  const arrow = radius - 1.1 * fromSpoke(4);
  const isLine =
    within(0.935, 0.965) ||
    (within(0.885, 0.895) && fromSpoke(4) > 0.13) ||
    (within(0.845, 0.885) && fromSpoke(48) < 0.004 && fromSpoke(4) > 0.14) ||
    (arrow > 0.76 && radius < 0.895) ||
    (arrow > 0.69 && arrow < 0.715 && fromSpoke(4) < 0.075) ||
    (within(0.46, 0.468) && fromSpoke(12, 0.5) < 0.085) ||
    (within(0.1, 0.115) && fromSpoke(4) > 0.025) ||
    Math.abs(x) + Math.abs(y) < 0.04;
  if (isLine) return 1;
  return radius < 0.95 ? 0.1 + 0.38 * radius ** 6 : 0.4 * smoothstep(0.995, 0.96, radius);
}

/** Above 0 within a tongue of flame that leaves the origin at that angle. */
function tongue(x: number, y: number, angle: number, length: number, width: number): number {
  const along = (x * Math.cos(angle) + y * Math.sin(angle)) / length;
  if (along <= 0 || along >= 1) return -1;
  const across = Math.abs(y * Math.cos(angle) - x * Math.sin(angle)) / width;
  return (Math.sin(Math.PI * along ** 0.62) ** 1.4 - across) * (1 - 0.55 * along) - 0.2 * along ** 4;
}

/** The tongues, frayed along the way that the gas flies. */
function flash(tongues: number[], x: number, y: number, seed: number, coreWidth: number): Texel {
  const radius = Math.hypot(x, y);
  const frayed = clouds(Math.atan2(y, x) / turn, radius / 4, 34, 5, seed, 3);
  const heat = Math.max(Math.max(...tongues) + 0.26 * frayed * smoothstep(0, 0.5, radius), 1.5 - radius / coreWidth);
  return grey(saturate(0.12 + 1.15 * Math.max(heat, 0)), smoothstep(0, 0.22, heat));
}

const gold: readonly Rgb[] = [
  [0.2, 0.06, 0.004],
  [0.62, 0.26, 0.012],
  [0.95, 0.56, 0.04],
  [1, 0.82, 0.22],
  [1, 0.98, 0.8],
];

/** The height of a coin's face: a rim, and a star with ridges. */
function relief(x: number, y: number): number {
  const radius = Math.hypot(x, y);
  const angle = Math.abs(wrapped(Math.atan2(x, y) + turn / 10, turn / 5) - turn / 10);
  const star = 0.58 - radius * (Math.cos(angle) + 2.2 * Math.sin(angle));
  return 0.06 * smoothstep(0.74, 0.8, radius) - 0.06 * smoothstep(0.92, 1, radius) + 0.3 * Math.max(star, 0);
}

/** Half a turn about Y, which loops since both faces are alike. */
function coin(frame: number): Painter {
  const angle = wrapped(frame / 12 + 0.5) * Math.PI - Math.PI / 2;
  const [squeeze, shift] = [Math.max(Math.cos(angle), 1e-3), 0.11 * Math.sin(angle)];
  return (wide, tall) => {
    const [x, y] = [wide / 0.92, tall / 0.92];
    const u = (x - shift) / squeeze;
    if (Math.hypot(u, y) < 1) {
      const slope = (relief(u + 0.006, y - 0.008) - relief(u - 0.006, y + 0.008)) / 0.02;
      const gleam = 0.3 * bell(u * 0.7 - y * 0.7 + 0.45 - 1.6 * Math.sin(angle), 0.2);
      const raised = relief(u, y) > 0.002 ? 0.17 : 0;
      return [...ramp(gold, 0.45 + raised + 0.1 * y + 0.42 * Math.tanh(slope) + gleam), 1];
    }
    const isOnEdge = Math.abs(y) < 1 && Math.abs(x) < Math.abs(shift) + squeeze * Math.sqrt(1 - y * y);
    if (!isOnEdge) return [...gold[1], 0];
    return [...ramp(gold, 0.25 + 0.35 * bell(y - 0.35, 0.4) + 0.07 * Math.cos(Math.asin(y) * 30)), 1];
  };
}

export const combatMarks: Record<string, Picture> = {
  hexagons: mark(512, (x, y) => cellLight(honeycomb(x / 2 + 0.5, y / 2 + 0.5).out)),
  hexagon: mark(128, (x, y) => (hexagonal(x, y) < 0.82 ? cellLight(hexagonal(x, y) / 0.82) : 0)),
  telegraph: mark(512, telegraph),
  /** A lane with arrows that point along U, and repeat. */
  'telegraph-lane': mark(256, (x, y) => {
    const [side, behind] = [Math.abs(y), wrapped(-(x + 0.8 * Math.abs(y)) / 2 + 0.25)];
    if (side > 0.9) return side < 0.95 ? 1 : 0.4 * smoothstep(0.99, 0.95, side);
    return 0.1 + 0.4 * side ** 6 + (side < 0.6 ? (behind < 0.14 ? 0.9 : 0.3 * smoothstep(0.6, 0.1, behind)) : 0);
  }),
  /** From the side, with the muzzle on the left. */
  'muzzle-flash': {
    tileSize: [256, 128],
    tiles: [2, 2],
    channels: 'grey',
    samples: 2,
    painter: (tile) => (wide, y) => {
      const x = 2 * (wide + 0.9);
      const tongues = [-2, -1, 0, 1, 2].map((i) => {
        const length = [3.75, 2.1, 1.1][Math.abs(i)] * lerp(0.75, 1, hash(tile, i, 1));
        return tongue(x, y, i * lerp(0.3, 0.42, hash(tile, i, 2)), length, [0.46, 0.22, 0.16][Math.abs(i)]);
      });
      return flash(tongues, x, y, tile, 0.1);
    },
  },
  /** Seen down the barrel. */
  'muzzle-star': {
    tileSize: [160, 160],
    tiles: [2, 2],
    channels: 'grey',
    samples: 2,
    painter: (tile) => (x, y) => {
      const count = 2 * (3 + tile);
      const tongues = Array.from({ length: count }, (_, i) => {
        const length = (i % 2 ? 0.6 : 1) * lerp(0.8, 1, hash(tile, i, 3));
        return tongue(x, y, ((i + 0.3 * hash(tile, i, 4)) / count) * turn + tile, length, i % 2 ? 0.1 : 0.18);
      });
      const [level, , , alpha] = flash(tongues, x, y, tile + 9, 0.22);
      return grey(level, alpha * rimFade(Math.hypot(x, y), 0.93));
    },
  },
  coin: { tileSize: [96, 96], tiles: [4, 3], samples: 3, painter: coin },
};
