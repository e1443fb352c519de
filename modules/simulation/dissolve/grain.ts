import { memoized } from '../../base/memoized';
import type { Pixels } from '../../assets/assets';
import type { Skin } from './body';
import { dissolveNoise, textureNoise } from './noise';
import { areaOf, blendAt, boundsOf, type SurfacePoint } from './points';

export const probeCount = 8192;
const blotchesPerTexture = 8;

/** Spread evenly over the area. They stand for the surface between the vertices, which on a box is nearly all of it. */
const probesOf = memoized((rest: Skin): SurfacePoint[] => {
  const areas = Array.from({ length: rest.indices.length / 3 }, (_, triangle) => areaOf(rest, triangle));
  const total = areas.reduce((sum, area) => sum + area, 0);
  let [triangle, passed] = [0, 0];
  return Array.from({ length: probeCount }, (_, i): SurfacePoint => {
    const share = (i + 0.5) / probeCount;
    while (triangle < areas.length - 1 && passed + areas[triangle] < share * total) passed += areas[triangle++];
    // Steps of the plastic number's inverse powers fill a square evenly, and it is folded into the triangle.
    const [u, v] = [(i * 0.7548776662) % 1, (i * 0.569840291) % 1];
    return { triangle, weights: u + v > 1 ? [u + v - 1, 1 - u, 1 - v] : [1 - u - v, u, v] };
  });
});

/** The noise of one surface. It lies on the rest pose, so it is worked out once and shared between instances. */
export class Grain {
  readonly probes: readonly SurfacePoint[];
  readonly atProbes: Float32Array;
  readonly atVertices: Float32Array;
  /** From the rest pose to the noise's own space. */
  readonly frequency: number;
  /** The longest side of the rest pose. */
  readonly size: number;

  constructor(
    private readonly rest: Skin,
    readonly scale: number,
    readonly pixels: Pixels | undefined,
  ) {
    const { low, high } = boundsOf(rest.positions);
    this.size = Math.max(high[0] - low[0], high[1] - low[1], high[2] - low[2], 1e-9);
    this.frequency = scale / this.size / (pixels ? blotchesPerTexture : 1);
    this.probes = probesOf(rest);
    this.atProbes = Float32Array.from(this.probes, (probe) => this.at(probe));
    this.atVertices = new Float32Array(rest.positions.length / 3).map((_, vertex) =>
      this.noise(rest.positions.subarray(3 * vertex), () => rest.normals.subarray(3 * vertex)),
    );
  }

  at(point: SurfacePoint): number {
    const { positions, normals, indices } = this.rest;
    return this.noise(blendAt(positions, indices, point), () => blendAt(normals, indices, point));
  }

  private noise(position: ArrayLike<number>, normal: () => ArrayLike<number>): number {
    const { frequency, pixels } = this;
    const [x, y, z] = [position[0] * frequency, position[1] * frequency, position[2] * frequency];
    return pixels ? textureNoise(pixels, [x, y, z], normal()) : dissolveNoise(x, y, z);
  }
}

const latestGrains = new WeakMap<Skin, Grain>();

export function grainOf(rest: Skin, scale: number, pixels: Pixels | undefined): Grain {
  const latest = latestGrains.get(rest);
  const grain = latest?.scale === scale && latest.pixels === pixels ? latest : new Grain(rest, scale, pixels);
  latestGrains.set(rest, grain);
  return grain;
}
