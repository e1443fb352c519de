import { limits } from '../base/limits';

/** With these, a shape's table fits the 128 MiB that a storage buffer has by default. */
export const assetLimits = {
  fileBytes: limits.imageBytes,
  vertices: 1_000_000,
  triangles: 1_000_000,
  /** A larger image is thinned to this for tinting and clipping. */
  pixelsSide: 1024,
} as const;

export function checkCount(count: number, limit: number, things: string): void {
  if (count <= limit) return;
  const [found, allowed] = [count, limit].map((number) => number.toLocaleString('en-US'));
  throw new Error(`it is too large (${found} ${things}; the limit is ${allowed})`);
}
