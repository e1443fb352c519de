/** Water, snow and dust. Each has a lit and a shaded tone, so that it shows on a pale ground as on a dark one. */
import { around } from './lights';
import { bell, distanceToSegments, hash, lerp, saturate, type Segment, smoothstep, turn } from './maths';
import { fractal } from './noise';
import { grey, type Picture, rimFade } from './picture';

type Ball = readonly [x: number, y: number, radius: number];

/** How far a point is outside the balls, where they run together over `blend`. It is negative inside. */
function outside(x: number, y: number, balls: readonly Ball[], blend: number): number {
  let sum = 1e-30;
  for (const [ballX, ballY, radius] of balls) sum += Math.exp((radius - Math.hypot(x - ballX, y - ballY)) / blend);
  return -blend * Math.log(sum);
}

const crownFrames = 16;
const crownFoot = -0.72;
/** How much flatter than wide a level circle looks. */
const foreshortening = 0.22;

/** Plays once: a crown of water rises, throws off beads and sinks. It stands near the lower edge. */
const splashCrown: Picture = {
  tileSize: [96, 96],
  tiles: [4, 4],
  channels: 'grey',
  samples: 2,
  painter(frame) {
    const age = (frame + 1) / crownFrames;
    const foot = 0.1 + 0.34 * Math.sqrt(age);
    const flare = foot * lerp(1.35, 1.6, age);
    const height = 0.62 * Math.sin(Math.PI * saturate(age / 0.85) ** 0.6);
    const beads = Array.from({ length: 9 }, (_, i): Ball[] => {
      const angle = ((i + 0.6 * hash(i, 1)) / 9) * turn;
      const lift = lerp(3, 5.6, hash(i, 2));
      const at = (time: number, radius: number): Ball => {
        const reach = 0.12 + lerp(0.6, 0.78, hash(i, 3)) * time ** 0.6;
        const y = crownFoot + reach * foreshortening * Math.sin(angle) + lift * time * (1 - 0.92 * time);
        return [reach * Math.cos(angle), y, radius * (1 - age ** 3)];
      };
      // A jet while it is young, which then parts into a bead and a smaller one.
      const necks = age < 0.4 ? [0.9, 0.8, 0.7, 0.6, 0.5].map((share) => at(age * share, 0.03 - 0.07 * age)) : [];
      return [at(age, lerp(0.035, 0.06, hash(i, 4))), at(age * 0.72, 0.026), ...necks];
    }).flat();

    return (x, y) => {
      let [light, alpha] = [0, 0];
      const cover = (level: number, share: number): void => {
        light = lerp(light, level, share);
        alpha = lerp(alpha, 1, share);
      };
      const pool = Math.hypot(x, (y - crownFoot) / foreshortening) / (1.25 * foot);
      cover(0.12, 0.6 * smoothstep(1.25, 0.8, pool) * (1 - age));
      cover(0.9, bell(pool - 0.85, 0.14) * (1 - age));
      for (const side of height > 0.01 ? [1, -1] : []) {
        const radius = lerp(foot, flare, saturate((y - crownFoot) / height) ** 2);
        if (Math.abs(x) >= radius) continue;
        const angle = Math.acos(x / radius);
        const rib = Math.abs(Math.sin(angle * 4.5 + side));
        const up = (y - crownFoot - side * radius * foreshortening * Math.sin(angle)) / (height * (1 - 0.35 * rib));
        if (up < 0 || up > 1) continue;
        const shine = Math.max(
          smoothstep(0.7, 0.92, up),
          0.7 * bell(rib, 0.35),
          smoothstep(0.8, 1, Math.abs(x) / radius),
        );
        cover(lerp(0.15, side > 0 ? 0.6 : 1, shine), lerp(0.5, 0.95, shine) * (1 - age ** 3));
      }
      const away = outside(x, y, beads, 0.012);
      cover(away < -0.012 ? 1 : 0.2, away < 0.008 ? 1 - age ** 6 : 0);
      return grey(light / (alpha || 1), alpha * rimFade(Math.max(Math.abs(x), Math.abs(y)), 0.93));
    };
  },
};

/** Rings on water, each with a bright crest and a dark trough. */
const ripple: Picture = {
  tileSize: [128, 128],
  channels: 'grey',
  painter: () => (x, y) => {
    const radius = Math.hypot(x, y);
    const wave = Math.sin((radius - 0.8) * 27);
    const strength = bell(radius - 0.82, radius > 0.82 ? 0.12 : 0.33) * (1 + 0.5 * fractal(around(x, y), radius, 2, 2));
    return grey(wave > 0 ? 1 : 0.06, Math.abs(wave) * strength * rimFade(radius, 0.92));
  },
};

const cos30 = Math.sqrt(3) / 2;

/** Four crystals: a fern, a star, a plate with arms, and a flower of plates. */
const snowCrystals: Picture = {
  tileSize: [128, 128],
  tiles: [2, 2],
  channels: 'grey',
  samples: 2,
  painter(tile) {
    const { twigs, plates, width } = [
      { twigs: [[0.3, 0.22], [0.48, 0.28], [0.66, 0.17]], plates: [[0, 0.13]], width: 0.035 },
      { twigs: [[0.55, 0.24]], plates: [[0, 0.27]], width: 0.055 },
      { twigs: [[0.66, 0.13]], plates: [[0, 0.48]], width: 0.045 },
      { twigs: [], plates: [[0, 0.2], [0.62, 0.22]], width: 0.05 },
    ][tile]; // prettier-ignore
    const ribs: Segment[] = [
      [0, 0, 0.84, 0],
      ...twigs.map(([root, length]): Segment => [root, 0, root + length / 2, length * cos30]),
    ];
    return (x, y) => {
      // One half of one arm, mirrored twelve ways.
      const radius = Math.hypot(x, y);
      const angle = Math.abs(((Math.atan2(y, x) + turn) % (turn / 6)) - turn / 12);
      const [u, v] = [radius * Math.cos(angle), radius * Math.sin(angle)];
      const offRib = distanceToSegments(u, v, ribs) - width * (1.25 - 0.7 * radius);
      const offPlate = Math.min(
        ...plates.map(([at, size]) => Math.max(v, Math.abs(u - at) * cos30 + v / 2) - size * cos30),
      );
      const away = Math.min(offRib, offPlate);
      if (away > 0) return grey(0.2, 0.8 * smoothstep(0.09, 0, away) * rimFade(radius, 0.92));
      return offRib < 0 || offPlate > -0.04 ? 1 : grey(0.62 + 0.12 * Math.cos(offPlate * 45), 0.85);
    };
  },
};

/** Four flakes as they really fall: crystals stuck together, lit from above. */
const snowClumps: Picture = {
  tileSize: [48, 48],
  tiles: [2, 2],
  channels: 'grey',
  painter(tile) {
    const balls = Array.from({ length: 6 }, (_, i): Ball => {
      const [angle, share] = [2.4 * i + turn * hash(tile, 6), Math.sqrt(i / 6)];
      const radius = lerp(0.46, 0.24, share) * lerp(0.75, 1.15, hash(tile, i));
      return [0.56 * share * Math.cos(angle), 0.5 * share * Math.sin(angle), radius];
    });
    const depthAt = (x: number, y: number): number =>
      -outside(x + 0.12 * fractal(3 * x, 3 * y, tile), y + 0.12 * fractal(3 * x, 3 * y, tile + 4), balls, 0.035);
    return (x, y) => {
      const depth = depthAt(x, y);
      const light = saturate(0.3 + 2.2 * depth + 4 * (depth - depthAt(x - 0.02, y + 0.05)) + 0.4 * y);
      return grey(lerp(0.16, 1, light), smoothstep(-0.1, 0.06, depth) * rimFade(Math.hypot(x, y), 0.85));
    };
  },
};

/** The ring of dust that a stamp drives along the ground, seen from above. */
const dustRing: Picture = {
  tileSize: [192, 192],
  channels: 'grey',
  painter: () => (x, y) => {
    const radius = Math.hypot(x, y);
    const front = 0.78 + 0.12 * fractal(around(x, y) * 2, 0.5, 1.3, 3) + 0.05 * fractal(7 * x, 7 * y, 2.2);
    const streaks = saturate(0.6 + fractal(around(x, y) * 5, radius * 1.2, 3.1, 3));
    const body = smoothstep(front + 0.05, front - 0.05, radius) * smoothstep(0.2, front, radius) ** 1.5;
    return grey(
      lerp(0.35, 1, saturate(0.5 + fractal(5 * x, 5 * y, 5.5))),
      body * lerp(streaks, 1, body ** 3) * rimFade(radius, 0.9),
    );
  },
};

export const weather: Record<string, Picture> = {
  'dust-ring': dustRing,
  ripple,
  'snow-clumps': snowClumps,
  'snow-crystals': snowCrystals,
  'splash-crown': splashCrown,
};
