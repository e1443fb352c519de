export type Rgb = readonly [number, number, number];

export const turn = 2 * Math.PI;
export const saturate = (x: number): number => (x < 0 ? 0 : x > 1 ? 1 : x);
export const lerp = (a: number, b: number, share: number): number => a + (b - a) * share;
export const bell = (x: number, width: number): number => Math.exp(-((x / width) ** 2));

export function smoothstep(from: number, to: number, x: number): number {
  const share = saturate((x - from) / (to - from));
  return share * share * (3 - 2 * share);
}

/** Through evenly spaced colours. */
export function ramp(colors: readonly Rgb[], share: number): Rgb {
  const place = saturate(share) * (colors.length - 1);
  const index = Math.min(Math.floor(place), colors.length - 2);
  const [a, b, rest] = [colors[index], colors[index + 1], place - index];
  return [lerp(a[0], b[0], rest), lerp(a[1], b[1], rest), lerp(a[2], b[2], rest)];
}

/** From 0 to 1, the same for the same whole numbers. */
export function hash(a: number, b = 0, c = 0, d = 0): number {
  let bits = Math.imul(a + 1, 0x9e3779b1) ^ Math.imul(b + 7, 0x85ebca77) ^ Math.imul(c + 3, 0xc2b2ae3d) ^ (d << 9);
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

export type Segment = readonly [x0: number, y0: number, x1: number, y1: number];

export function distanceToSegments(x: number, y: number, segments: readonly Segment[]): number {
  let nearest = Infinity;
  for (const [x0, y0, x1, y1] of segments) {
    const [dx, dy] = [x1 - x0, y1 - y0];
    const along = saturate(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1));
    nearest = Math.min(nearest, Math.hypot(x - x0 - dx * along, y - y0 - dy * along));
  }
  return nearest;
}
