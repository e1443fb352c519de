/** Images that hold numbers and not colours: noises, masks, and flow and normal maps. */
import { bell, saturate, smoothstep, turn } from './maths';
import { grey, type Picture, rimFade } from './picture';
import { cellDistances, clouds, honeycomb, waves, wrapped } from './tiling';

/** u and v run from 0 to 1, with v up. */
type Field<Value = number> = (u: number, v: number) => Value;
type Pair = readonly [number, number];

const values = (tileSize: Pair, field: Field, samples?: number): Picture => ({
  tileSize,
  channels: 'value',
  samples,
  painter: () => (x, y) => grey(field((x + 1) / 2, (y + 1) / 2)),
});

/** Stretched to fill 0 to 1. */
function noise(field: Field): Picture {
  return {
    ...values([256, 256], field),
    painter() {
      const some = Array.from({ length: 128 ** 2 }, (_, i) => field((i % 128) / 128, Math.floor(i / 128) / 128));
      const [least, most] = [Math.min(...some), Math.max(...some)];
      return (x, y) => grey((field((x + 1) / 2, (y + 1) / 2) - least) / (most - least));
    },
  };
}

const warped =
  (by: number, cells: number, field: Field): Field =>
  (u, v) =>
    field(u + by * clouds(u, v, cells, cells, 71, 2), v + by * clouds(u, v, cells, cells, 83, 2));

const domes = (u: number, v: number, cells: number): number => -(cellDistances(u, v, cells, cells, cells)[0] ** 2);

export const noises: Record<string, Picture> = {
  'noise-clouds': noise((u, v) => Math.tanh(1.3 * clouds(u, v, 4, 4, 1, 5))),
  'noise-billows': noise(
    warped(0.03, 3, (u, v) => Math.exp(1.6 * (domes(u, v, 5) + 0.4 * domes(u, v, 11) + 0.12 * domes(u, v, 23)))),
  ),
  'noise-cells': noise((u, v) => Math.tanh(1.2 * cellDistances(u, v, 6, 6, 2)[0])),
  'noise-cracks': noise(
    warped(0.012, 8, (u, v) => {
      const [first, second] = cellDistances(u, v, 5, 5, 3);
      return Math.tanh(2.2 * (second - first));
    }),
  ),
  'noise-caustics': noise(
    warped(0.04, 4, (u, v) => {
      const [first, second, third] = cellDistances(u, v, 5, 5, 8);
      return (first / second) ** 5 + 0.7 * (first / third) ** 4;
    }),
  ),
  'noise-streaks': noise((u, v) => Math.tanh(1.4 * clouds(u, v + 0.012 * waves(u, v, 2, 3, 9), 2, 12, 5, 3))),
  'noise-flames': noise((u, v) => {
    const swayed = u + 0.045 * clouds(u, v, 3, 4, 12, 2);
    return Math.tanh(1.5 * cellDistances(swayed, v, 7, 3, 6)[0] ** 1.5 + 0.22 * clouds(swayed, v, 10, 3, 7, 2));
  }),
  'noise-hexagons': values([256, 256], (u, v) => 0.8 * honeycomb(u, v).random + 0.2 * (1 - honeycomb(u, v).out), 3),
};

const radiusAt: Field = (u, v) => 2 * Math.hypot(u - 0.5, v - 0.5);
const hump = (share: number, rise: number): number => smoothstep(0.01, rise, Math.min(share, 1 - share));

export const masks: Record<string, Picture> = {
  'mask-circle': values([128, 128], (u, v) => rimFade(radiusAt(u, v), 0.35)),
  'mask-ring': values([128, 128], (u, v) => hump((radiusAt(u, v) - 0.4) / 0.59, 0.5)),
  'mask-box': values([128, 128], (u, v) => hump(u, 0.25) * hump(v, 0.25)),
  'mask-band': values([128, 128], (_, v) => hump(v, 0.45)),
  'mask-ends': values([128, 128], (u) => hump(u, 0.25)),
  'mask-along': values([256, 4], (u) => (u * 256 - 0.5) / 255),
  'mask-rise': values([4, 256], (_, v) => smoothstep(0, 0.05, v) * saturate(1 - v) ** 1.5),
  'mask-comet': values([256, 64], (u, v) => u ** 1.2 * smoothstep(1, 0.88, u) * 1.15 * hump(v, 0.55 - 0.35 * u)),
  'mask-angle': values([256, 256], (u, v) => wrapped(Math.atan2(u - 0.5, v - 0.5) / turn)),
};

/** 128 is none. A normal map's blue makes its length 1. */
function vectors(kind: 'flow' | 'normal', size: number, field: Field<Pair>): Picture {
  const stored = (part: number): number => (128 + 127 * part) / 255;
  return {
    tileSize: [size, size],
    channels: 'vector',
    painter: () => (x, y) => {
      const [right, up] = field((x + 1) / 2, (y + 1) / 2);
      const out = Math.sqrt(saturate(1 - right * right - up * up));
      return [stored(right), stored(up), kind === 'flow' ? 0 : stored(out), 1];
    },
  };
}

function slopeOf(height: Field, u: number, v: number): Pair {
  const step = 1e-3;
  const slope = (du: number, dv: number): number => (height(u + du, v + dv) - height(u - du, v - dv)) / (2 * step);
  return [Math.tanh(slope(step, 0)), Math.tanh(slope(0, step))];
}

/** Of that length at each radius, and turned anticlockwise from straight out by `angle`. */
const outward =
  (lengthAt: (radius: number) => number, angle = 0): Field<Pair> =>
  (u, v) => {
    const [length, heading] = [lengthAt(radiusAt(u, v)), Math.atan2(v - 0.5, u - 0.5) + angle];
    return [length * Math.cos(heading), length * Math.sin(heading)];
  };

const withinDisc = (radius: number): number => smoothstep(0, 0.5, radius) * rimFade(radius, 0.6);

export const maps: Record<string, Picture> = {
  // Along the contours of a noise, so that nothing bunches up.
  'flow-curl': vectors('flow', 128, (u, v) => {
    const [x, y] = slopeOf((a, b) => 0.17 * clouds(a, b, 3, 3, 21, 2), u, v);
    return [y, -x];
  }),
  'flow-swirl': vectors('flow', 128, outward(withinDisc, turn / 4)),
  'flow-outward': vectors('flow', 128, outward(withinDisc)),
  'normal-noise': vectors('normal', 128, (u, v) => slopeOf((a, b) => 0.075 * clouds(a, b, 4, 4, 33, 2), u, v)),
  'normal-ring': vectors(
    'normal',
    192,
    outward((radius) => ((2.1 * (radius - 0.72)) / 0.11) * bell(radius - 0.72, 0.11) * rimFade(radius, 0.93)),
  ),
  'normal-lens': vectors(
    'normal',
    128,
    outward((radius) => radius * rimFade(radius, 0.8)),
  ),
};
