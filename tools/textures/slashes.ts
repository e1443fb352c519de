/** Sword strokes. On a strip the stroke runs along U with its head on the right, and the blade's tip is at the top. */
import { bell, hash, lerp, saturate, smoothstep } from './maths';
import { grey, type Picture, type Texel } from './picture';
import { clouds } from './tiling';

type Stroke = (u: number, v: number) => Texel;

const edge = 0.93;

/** 0 at both ends, and 1 near the head. */
const belly = (u: number): number => (u > 0 && u < 1 ? Math.sin(Math.PI * u ** 1.9) ** 0.85 : 0);

/** A keen edge, and behind it a wake that is combed into streaks. */
const soft: Stroke = (u, v) => {
  const width = belly((u - 0.01) / 0.98);
  const depth = (edge - v) / (0.86 * width + 1e-9);
  const streaks = 0.5 + 0.6 * clouds(u, lerp(v, -depth, 0.22 * width), 2, 15, 3, 3);
  const keen = bell(edge - v - 0.03 * width, 0.004 + 0.045 * width) * smoothstep(0, 0.15, width);
  const wake = saturate(1 - depth) * smoothstep(0, 0.5, 1.2 - depth * 0.85 - (1 - streaks) * (1.3 - 0.6 * u));
  const inside = smoothstep(0, 0.015, edge - v);
  const heat = saturate(keen + inside * wake * (0.35 + 0.55 * streaks) + 0.06);
  return grey(heat, saturate(keen + inside * smoothstep(0, 0.55, wake) * smoothstep(0, 0.35, u)));
};

/** Three flat tones, each torn into points that trail behind. */
const cel: Stroke = (u, v) => {
  const depth = (edge - v) / (0.86 * belly((u - 0.01) / 0.98) + 1e-9);
  const reaches = (share: number, teeth: number, seed: number): boolean => {
    const place = (depth / share) * teeth;
    const tooth = Math.floor(place);
    const start = (0.62 * tooth) / teeth + 0.2 * hash(tooth, seed) * Math.min(tooth, 1);
    return depth > 0 && depth < share && u > start + (tooth ? 0.62 : 0.3) * Math.abs((place % 1) - 0.5) ** 0.9;
  };
  if (depth > 0 && depth < 0.2) return grey(1);
  if (reaches(0.58, 3, 2)) return grey(0.55);
  return grey(0.22, Number(reaches(1, 5, 7)));
};

/** The wake alone, which repeats along U. */
const streaks: Stroke = (u, v) => {
  const lines = saturate(0.5 + 0.7 * clouds(u, v, 2, 16, 14, 3));
  const keen = bell(edge - 0.02 - v, 0.035);
  const wake =
    smoothstep(0, 0.7, v * 1.15 - 0.75 * (1 - lines)) * smoothstep(edge, edge - 0.02, v) * smoothstep(0, 0.2, v);
  return grey(saturate(keen + 0.08 + 0.75 * wake * v * (0.4 + 0.6 * lines)), saturate(keen + wake));
};

const strip = (stroke: Stroke, samples: number): Picture => ({
  tileSize: [512, 128],
  channels: 'grey',
  samples,
  painter: () => (x, y) => stroke((x + 1) / 2, (y + 1) / 2),
});

/** Bent clockwise over the top of a square, for a billboard. */
const bent = (stroke: Stroke, samples: number): Picture => ({
  tileSize: [384, 384],
  channels: 'grey',
  samples,
  painter: () => (x, y) => {
    const [u, v] = [0.5 + (Math.atan2(x, y) + 0.35) / 4.6, (Math.hypot(x, y) - 0.52) / 0.48];
    return stroke(u, v);
  },
});

export const slashes: Record<string, Picture> = {
  slash: strip(soft, 2),
  'slash-cel': strip(cel, 4),
  'slash-streaks': strip(streaks, 1),
  crescent: bent(soft, 2),
  'crescent-cel': bent(cel, 4),
};
