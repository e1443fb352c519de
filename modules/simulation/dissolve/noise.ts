/** The twins of `shaders/dissolve/noise.*` and `noise-texture.*`, so that the host knows when each point vanishes. */
import type { Pixels } from '../../assets/assets';

export const saturate = (value: number): number => (value > 0 ? Math.min(value, 1) : 0);

function corner(cellX: number, cellY: number, cellZ: number, x: number, y: number, z: number): number {
  let bits = (Math.imul(cellX, 0x8da6b343) + Math.imul(cellY, 0xd8163841) + Math.imul(cellZ, 0xcb1ab31f)) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits >>> 24) * x + ((bits >>> 16) & 255) * y + ((bits >>> 8) & 255) * z) / 127.5 - x - y - z;
}

function weight(within: number, side: number): number {
  const eased = within * within * (3 - 2 * within);
  return side ? eased : 1 - eased;
}

function octave(pointX: number, pointY: number, pointZ: number): number {
  const cellX = Math.floor(pointX);
  const cellY = Math.floor(pointY);
  const cellZ = Math.floor(pointZ);
  const x = pointX - cellX;
  const y = pointY - cellY;
  const z = pointZ - cellZ;
  let sum = 0;
  for (let n = 0; n < 8; n++) {
    const i = n & 1;
    const j = (n >> 1) & 1;
    const k = n >> 2;
    sum += weight(x, i) * weight(y, j) * weight(z, k) * corner(cellX + i, cellY + j, cellZ + k, x - i, y - j, z - k);
  }
  return sum;
}

/** Spread evenly from 0 to 1, with about one blotch to a unit. */
export function dissolveNoise(x: number, y: number, z: number): number {
  const sum =
    octave(x + 0.37, y + 0.37, z + 0.37) +
    0.5 * octave(y * 2.13 + 5.71, z * 2.13 + 5.71, x * 2.13 + 5.71) +
    0.25 * octave(z * 4.37 + 11.19, x * 4.37 + 11.19, y * 4.37 + 11.19);
  return saturate(0.5 + 0.51 * Math.tanh(3.8 * sum));
}

/** Bilinear and repeating. */
function redAt({ width, height, texels }: Pixels, u: number, v: number): number {
  const x = (u - Math.floor(u) + 1) * width - 0.5;
  const y = (v - Math.floor(v) + 1) * height - 0.5;
  const red = (right: number, up: number): number =>
    texels[((Math.floor(y) + up) % height) * width + ((Math.floor(x) + right) % width)] & 255;
  const row = (up: number): number => red(0, up) + (red(1, up) - red(0, up)) * (x % 1);
  return (row(0) + (row(1) - row(0)) * (y % 1)) / 255;
}

/** An image's red, projected along each axis and weighted by how squarely the surface faces that axis. */
export function textureNoise(pixels: Pixels, point: ArrayLike<number>, normal: ArrayLike<number>): number {
  const [x, y, z] = [normal[0] ** 4, normal[1] ** 4, normal[2] ** 4];
  const sum =
    x * redAt(pixels, point[2], point[1]) +
    y * redAt(pixels, point[0], point[2]) +
    z * redAt(pixels, point[0], point[1]);
  return sum / Math.max(x + y + z, 1e-9);
}
