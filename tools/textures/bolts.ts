/** Lightning and beams. The strips repeat along U. */
import { bell, distanceToSegments, hash, saturate, type Segment, smoothstep, turn } from './maths';
import { grey, type Picture, rimFade, type Texel } from './picture';
import { clouds, waves } from './tiling';

/** Breaks a line in two at a point pushed aside, again and again. */
function jagged(line: Segment, depth: number, seed: number, roughness: number): Segment[] {
  if (depth === 0) return [line];
  const [x0, y0, x1, y1] = line;
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = 0.35 + 0.3 * hash(seed, 1);
  const aside = roughness * (0.35 + 0.65 * hash(seed, 2)) * (hash(seed, 3) < 0.5 ? -1 : 1);
  const [x, y] = [x0 + dx * along - dy * aside, y0 + dy * along + dx * aside];
  return [
    ...jagged([x0, y0, x, y], depth - 1, 2 * seed + 1, roughness),
    ...jagged([x, y, x1, y1], depth - 1, 2 * seed + 2, roughness),
  ];
}

interface Channel {
  readonly segments: readonly Segment[];
  readonly width: number;
}

/** Thin forks that leave a channel at a slant. */
function forks({ segments, width }: Channel, count: number, length: number, seed: number): Channel[] {
  return Array.from({ length: count }, (_, i) => {
    const [x, y] = segments[Math.floor(((i + 0.7 * hash(seed, i, 1)) / count) * segments.length * 0.85)];
    const angle = (i % 2 ? 1 : -1) * (0.35 + 0.35 * hash(seed, i, 2));
    const reach = length * (0.6 + 0.4 * hash(seed, i, 3));
    const fork = jagged([x, y, x + reach * Math.cos(angle), y + reach * Math.sin(angle)], 3, seed * 17 + i, 0.2);
    return fork.map((segment, k) => ({ segments: [segment], width: width * 0.5 * (1 - k / 10) }));
  }).flat();
}

/** A white core in a dimmer halo. */
function lightOf(channels: readonly Channel[], x: number, y: number, swell: number): number {
  let light = 0;
  for (const { segments, width } of channels) {
    const away = distanceToSegments(x, y, segments) / (width * swell);
    light = Math.max(light, smoothstep(1.5, 0.5, away) + 0.42 * Math.min(width * 22, 1) * Math.exp(-away / 4));
  }
  return saturate(light);
}

const lit = (light: number): Texel => grey(0.2 + 0.8 * light, saturate(light * 1.3));

/** Four times as long as it is wide. It starts and ends on its middle line. */
function boltStrip(tile: number): (x: number, y: number) => Texel {
  const kink = (i: number): number => (i % 6 === 0 ? 0 : (i % 2 ? 1 : -1) * (0.08 + 0.26 * hash(tile, i, 6)));
  const segments = [0, 1, 2, 3, 4, 5].flatMap((i) =>
    jagged([(i * 8) / 6 - 4, kink(i), ((i + 1) * 8) / 6 - 4, kink(i + 1)], 3, tile * 50 + i + 3, 0.19),
  );
  const main = { segments, width: 0.052 };
  const channels = [main, ...forks(main, 5, 1.1, tile + 1)];
  return (x, y) => {
    const swell = 1 + 0.45 * waves(x / 2, 0.3, 5, 1, tile);
    const light = Math.max(...[0, -8 * Math.sign(x)].map((shift) => lightOf(channels, 4 * x + shift, y, swell)));
    return lit(light * rimFade(Math.abs(y), 0.6));
  };
}

export const bolts: Record<string, Picture> = {
  bolt: { tileSize: [512, 128], channels: 'grey', painter: () => boltStrip(0) },
  bolts: { tileSize: [512, 128], tiles: [1, 4], channels: 'grey', painter: (tile) => boltStrip(tile + 1) },
  /** Four discharges, each from its middle outward. */
  zaps: {
    tileSize: [192, 192],
    tiles: [2, 2],
    channels: 'grey',
    painter(tile) {
      const arms = 3 + (tile % 3);
      const channels = Array.from({ length: arms }, (_, arm) => {
        const angle = ((arm + 0.6 * hash(tile, arm, 8)) / arms) * turn + tile;
        const reach = 0.62 + 0.26 * hash(tile, arm, 9);
        const path = jagged([0, 0, reach * Math.cos(angle), reach * Math.sin(angle)], 4, tile * 40 + arm + 5, 0.24);
        return path.map((segment, k) => ({ segments: [segment], width: 0.03 * (1 - k / 20) }));
      }).flat();
      return (x, y) => lit(lightOf(channels, x, y, 1) * rimFade(Math.hypot(x, y), 0.85));
    },
  },
  /** A steady core, with strands of plasma about it. */
  laser: {
    tileSize: [256, 128],
    channels: 'grey',
    painter: () => (x, y) => {
      const u = x / 2;
      const core = smoothstep(0.2, 0.07, Math.abs(y) + 0.025 * waves(u, y / 2, 4, 3, 2));
      const strands = Math.exp(-6 * Math.abs(clouds(u, y / 2 + 0.04 * waves(u, y / 2, 3, 2, 4), 2, 7, 5, 2)));
      return lit(saturate(core + bell(y, 0.5) * (0.25 + 0.45 * strands)) * rimFade(Math.abs(y), 0.5));
    },
  },
};
