import { limits } from '../base/limits';

/** With these, a shape's table fits the 128 MiB that a storage buffer has by default. */
export const assetLimits = {
  fileBytes: limits.imageBytes,
  vertices: 1_000_000,
  triangles: 1_000_000,
  /** A larger image is thinned to this for tinting and clipping. */
  pixelsSide: 1024,
} as const;

export class TooLargeError extends Error {}

export function checkCount(count: number, limit: number, things: string): void {
  if (count <= limit) return;
  const [found, allowed] = [count, limit].map((number) => number.toLocaleString('en-US'));
  throw new TooLargeError(`it is too large (${found} ${things}; the limit is ${allowed})`);
}

/** Refuses what cannot be a model or an image at all. */
export function checkFile(bytes: Uint8Array): void {
  checkCount(bytes.length, assetLimits.fileBytes, 'bytes');
  if (bytes.length === 0) throw new Error('it is empty');
  if (new TextDecoder().decode(bytes.subarray(0, 64)).includes('git-lfs')) {
    throw new Error('it is a Git LFS pointer; run "git lfs pull" to get the file');
  }
}
