/** The shaders' own noise, run on the host so that it knows when each point vanishes. */
import { vec3 } from '../../../shaders/language/vectors';
import { onHost } from '../../../shaders/language/wasm/host-function';
import { dissolveNoise } from '../../../shaders/particle/dissolve/noise';
import { projectedNoise, projections } from '../../../shaders/particle/dissolve/surface';
import type { Pixels } from '../../assets/assets';

/** Many vectors, as an array for each of X, Y and Z. */
export type Vectors = readonly ArrayLike<number>[];

const builtIn = onHost((_: object, x, y, z) => [dissolveNoise(vec3(x, y, z))]);
const projected = onHost((_: object, r, g, b, x, y, z) => [projectedNoise(vec3(r, g, b), vec3(x, y, z))]);

export function noiseAt(points: Vectors): Float32Array {
  return builtIn({}, ...points)[0].slice();
}

export function compileNoise(): void {
  builtIn({}, [], [], []);
  projected({}, [], [], [], [], [], []);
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

export function textureNoiseAt(pixels: Pixels, points: Vectors, normals: Vectors): Float32Array {
  const reds = projections.map(([u, v]) =>
    new Float32Array(points[u].length).map((_, i) => redAt(pixels, points[u][i], points[v][i])),
  );
  return projected({}, ...reds, ...normals)[0].slice();
}
