/** Shapes with hard edges and a few flat tones, as in drawn animation. */
import { hash, lerp, saturate, smoothstep, turn } from './maths';
import { grey, type Painter, type Picture } from './picture';
import { waves, wrapped } from './tiling';

const [light, middle, dark] = [1, 0.55, 0.22];

const cel = (size: number, tiles: Picture['tiles'], painter: Picture['painter']): Picture => ({
  tileSize: [size, size],
  tiles,
  channels: 'grey',
  samples: 3,
  painter,
});

interface Ball {
  readonly x: number;
  readonly y: number;
  /** Toward the eye. */
  readonly z: number;
  readonly radius: number;
}

/** A heap within the unit circle: large balls in front, and smaller ones around them. */
function heap(seed: number): Ball[] {
  const ring = (count: number, out: number, z: number, least: number, most: number): Ball[] =>
    Array.from({ length: count }, (_, i) => {
      const angle = ((i + 0.55 * hash(seed, i, count)) / count) * turn + seed;
      const away = out * (0.88 + 0.2 * hash(seed, i, count, 1));
      const radius = lerp(least, most, hash(seed, i, count, 2));
      return { x: away * Math.cos(angle), y: away * Math.sin(angle), z, radius };
    });
  return [...ring(3, 0.24, 0.2, 0.33, 0.44), ...ring(8, 0.57, 0, 0.22, 0.36)];
}

/** Of the ball in front: how squarely it faces a light at the upper left, and how squarely the eye. */
function surfaceOf(balls: readonly Ball[], x: number, y: number): { sun: number; facing: number } | undefined {
  let [top, surface] = [-Infinity, undefined as ReturnType<typeof surfaceOf>];
  for (const ball of balls) {
    const [u, v] = [(x - ball.x) / ball.radius, (y - ball.y) / ball.radius];
    const facing = Math.sqrt(1 - u * u - v * v);
    if (!(ball.z + 0.45 * facing * ball.radius > top)) continue;
    top = ball.z + 0.45 * facing * ball.radius;
    surface = { sun: -0.4 * u + 0.68 * v + 0.6 * facing, facing };
  }
  return surface;
}

/** A heap that swells and parts. Each ball is then eaten from the inside to a sliver, and shrinks away. */
function bursting(seed: number, age: number): (x: number, y: number) => ReturnType<typeof surfaceOf> {
  const swell = lerp(0.97, 0.4, Math.exp(-age * 8));
  const balls = heap(seed).map(({ x, y, z, radius }, i) => {
    const gone = smoothstep(0.36 + 0.16 * hash(seed, i, 5) - z * 0.5, 1.12 - z, age);
    const out = swell * (1 + 0.27 * age * age);
    return { x: x * out, y: y * out + 0.05 * age, z, radius: radius * swell * (1 - 0.55 * gone ** 1.5), gone };
  });
  return (x, y) => {
    const whole = balls.filter((ball) => {
      const inward = (ball.radius * lerp(1.15, 0.1, ball.gone)) / Math.hypot(ball.x, ball.y + 0.3);
      const bite = ball.radius * 1.12 * ball.gone ** 0.45;
      return Math.hypot(x - ball.x * (1 - inward), y - ball.y + (ball.y + 0.3) * inward) >= bite;
    });
    return surfaceOf(whole, x, y);
  };
}

const puffTone = (sun: number): number => (sun > 0.62 ? light : sun > 0.12 ? middle : dark);

/** How far out a star's outline lies at that angle. Its sides curve inward between uneven points. */
function spikes(angle: number, count: number, seed: number): number {
  const place = wrapped(angle / turn + 0.035 * waves(angle / turn, 0.4, 4, 1, seed)) * count;
  const point = Math.floor(place);
  const length = point % 2 ? lerp(0.5, 0.72, hash(seed, point)) : lerp(0.78, 1, hash(seed, point));
  return lerp(0.3, length, (1 - 2 * Math.abs(place - point - 0.5)) ** 1.9);
}

/** `out` is 1 on the outline, and grows in step with the distance from the middle. */
const outlined =
  (out: (x: number, y: number) => number): Painter =>
  (x, y) =>
    grey(out(x, y) < 0.72 ? light : middle, Number(out(x, y) < 1));

export const celShapes: Record<string, Picture> = {
  'cel-puffs': cel(192, [2, 2], (tile) => {
    const balls = heap(tile + 1);
    return (x, y) => {
      const surface = surfaceOf(balls, x, y);
      return surface ? grey(puffTone(surface.sun + 0.25 * y)) : grey(middle, 0);
    };
  }),
  'cel-smoke': cel(160, [5, 4], (frame) => {
    const surfaceAt = bursting(3, (frame + 1) / 20);
    return (x, y) => {
      const surface = surfaceAt(x, y);
      return surface ? grey(puffTone(surface.sun + 0.25 * y)) : grey(middle, 0);
    };
  }),
  /** Fire has the three usual tones, and cools to two darker ones of smoke. */
  'cel-explosion': cel(200, [5, 5], (frame) => {
    const age = (frame + 0.5) / 25;
    const surfaceAt = bursting(7, age);
    return (x, y) => {
      const surface = surfaceAt(x, y);
      if (!surface) return grey(age < 0.3 ? dark : 0.06, 0);
      const heat = 1.2 - 2.7 * age + 0.75 * surface.facing - 0.5 * surface.sun - 0.62 * Math.hypot(x, y + 0.12);
      const smoke = surface.sun > 0.5 ? 0.1 : 0.03;
      return grey(heat > 0.8 ? light : heat > 0.42 ? middle : heat > 0.1 ? dark : smoke);
    };
  }),
  'cel-bursts': cel(256, [2, 2], (tile) => (x, y) => {
    const out = Math.hypot(x, y) / (0.97 * spikes(Math.atan2(y, x) + tile, 8 + 2 * tile, tile));
    return grey(out < 0.52 ? light : out < 0.78 ? middle : dark, Number(out < 1));
  }),
  /** A ring of brush strokes that taper at both ends. */
  'cel-ring': cel(384, [1, 1], () => (x, y) => {
    const [radius, share] = [Math.hypot(x, y), Math.atan2(y, x) / turn];
    const stroke = (outer: number, width: number, count: number, cover: number): boolean => {
      const place = wrapped(share + outer * 3 + 0.04 * waves(share, 0.4, 3, 1, count)) * count;
      const along = saturate((place % 1) / cover);
      const swell = Math.sin(Math.PI * along ** 1.5) * (0.55 + 0.45 * hash(Math.floor(place), count));
      return radius < outer && radius > outer - width * swell;
    };
    if (stroke(0.96, 0.11, 5, 1)) return grey(light);
    return grey(middle, Number(stroke(0.95, 0.13, 3, 0.9) || stroke(0.78, 0.04, 6, 0.6)));
  }),
  'cel-sparkle': cel(128, [1, 1], () =>
    outlined((x, y) => (Math.abs(x / 0.8) ** 0.55 + Math.abs(y) ** 0.55) ** (1 / 0.55) / 0.97),
  ),
  'cel-plus': cel(128, [1, 1], () => (x, y) => {
    const [long, short] = [Math.max(Math.abs(x), Math.abs(y)), Math.min(Math.abs(x), Math.abs(y))];
    const away = Math.hypot(Math.max(long - 0.68, 0), Math.max(short - 0.12, 0));
    return grey(away < 0.08 ? light : middle, Number(away < 0.2));
  }),
  /** For stretched particles, whose head is on the left. */
  'cel-streak': {
    ...cel(128, [1, 1], () =>
      outlined((x, y) => (Math.abs(y) + (x < -0.5 ? (-0.5 - x) / 0.5 : (x + 0.5) / 1.5)) / 0.94),
    ),
    tileSize: [128, 32],
  },
};
