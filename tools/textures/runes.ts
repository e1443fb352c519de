import { bell, distanceToSegments, hash, type Segment, smoothstep, turn } from './maths';
import { type Picture, rimFade, sprite } from './picture';

/** An invented letter within −1 to 1: a stem, and slanting strokes that start on it. */
function glyph(index: number): Segment[] {
  const stem = hash(index, 9) < 0.5 ? -0.35 : 0;
  const strokes = [0, 1].flatMap((i): Segment[] => {
    const root = (i === 0 ? 0.75 : -0.1) - 0.35 * Math.floor(hash(index, i, 1) * 2);
    const tip = root + (root > 0.5 || hash(index, i, 2) < 0.5 ? -0.38 : 0.38);
    const stroke: Segment = [stem, root, 0.42, tip];
    if (hash(index, i, 3) < 0.3) return [stroke];
    return [
      stroke,
      stem === 0
        ? [0, root, -0.42, hash(index, i, 4) < 0.5 ? tip : 2 * root - tip]
        : [0.42, tip, stem, Math.max(2 * tip - root, -0.75)],
    ];
  });
  return [[stem, -0.75, stem, 0.75], ...strokes];
}

const glowingLine = (away: number, width: number): number =>
  smoothstep(width * 1.5, width * 0.5, away) + 0.12 * bell(away, width * 5);

export const runes: Picture = {
  tileSize: [64, 64],
  tiles: [4, 4],
  painter: (tile) => (x, y) =>
    glowingLine(distanceToSegments(x * 1.2, y * 1.2, glyph(tile)), 0.07) * rimFade(Math.hypot(x, y)),
};

const letters = 28;
const corner = (i: number): [number, number] => [0.72 * Math.sin((i * turn) / 7), 0.72 * Math.cos((i * turn) / 7)];
const points = Array.from({ length: 7 }, (_, i) => i);
const heptagram = points.map((i): Segment => [...corner(i), ...corner(i + 2)]);

export const runeCircle = sprite(512, (x, y) => {
  const radius = Math.hypot(x, y);
  const place = (Math.atan2(x, y) / turn + 1) * letters;
  const across = (((place % 1) - 0.5) / letters) * turn * radius;
  const letter =
    0.065 * distanceToSegments(across / 0.065, (radius - 0.84) / 0.065, glyph(Math.floor(place) % letters));
  const rings = Math.min(...[0.925, 0.755, 0.72, 0.445, 0.3].map((ring) => Math.abs(radius - ring)));
  const beads = Math.min(
    ...points.map((i) => Math.abs(Math.hypot(x - corner(i)[0] * 0.52, y - corner(i)[1] * 0.52) - 0.04)),
  );
  const fine = Math.min(rings, beads, distanceToSegments(x, y, heptagram));
  return 0.7 * glowingLine(fine, 0.0035) + glowingLine(Math.min(letter, Math.abs(radius - 0.955) * 0.8), 0.0055);
});
