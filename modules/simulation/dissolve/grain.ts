import { memoized } from '../../base/memoized';
import type { Pixels } from '../../assets/assets';
import type { Skin } from './body';
import { noiseAt, textureNoiseAt, type Vectors } from './noise';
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
    this.atProbes = this.at(this.probes);
    this.atVertices = this.noise((vectors) => vectors);
  }

  at(points: readonly SurfacePoint[]): Float32Array {
    return this.noise((vectors) => {
      const blended = new Float64Array(3 * points.length);
      points.forEach((point, i) => blended.set(blendAt(vectors, this.rest.indices, point), 3 * i));
      return blended;
    });
  }

  /** `pick` takes the vectors of the vertices to those of the wanted points. */
  private noise(pick: (vectors: Float32Array) => ArrayLike<number>): Float32Array {
    const { frequency, pixels, rest } = this;
    const points = byAxis(pick(rest.positions), frequency);
    return pixels ? textureNoiseAt(pixels, points, byAxis(pick(rest.normals), 1)) : noiseAt(points);
  }
}

function byAxis(vectors: ArrayLike<number>, scale: number): Vectors {
  return [0, 1, 2].map((axis) => new Float32Array(vectors.length / 3).map((_, i) => vectors[3 * i + axis] * scale));
}

const latestGrains = new WeakMap<Skin, Grain>();

export function grainOf(rest: Skin, scale: number, pixels: Pixels | undefined): Grain {
  const latest = latestGrains.get(rest);
  const grain = latest?.scale === scale && latest.pixels === pixels ? latest : new Grain(rest, scale, pixels);
  latestGrains.set(rest, grain);
  return grain;
}
