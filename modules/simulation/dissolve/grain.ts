import { memoized } from '../../base/memoized';
import type { Pixels } from '../../assets/assets';
import type { Skin } from './body';
import { noiseAt, textureNoiseAt, type Vectors } from './noise';
import { areaOf, blendAll, boundsOf, type SurfacePoints } from './points';

export const probeCount = 8192;
const blotchesPerTexture = 8;

/** Steps of the plastic number's inverse powers fill a square evenly, and it is folded into the triangle. */
const probeWeights = new Float64Array(3 * probeCount);
for (let i = 0; i < probeCount; i++) {
  const [u, v] = [(i * 0.7548776662) % 1, (i * 0.569840291) % 1];
  probeWeights.set(u + v > 1 ? [u + v - 1, 1 - u, 1 - v] : [1 - u - v, u, v], 3 * i);
}

/** Spread evenly over the area. They stand for the surface between the vertices, which on a box is nearly all of it. */
const probesOf = memoized((rest: Skin): SurfacePoints => {
  const areas = new Float64Array(rest.indices.length / 3);
  let total = 0;
  for (let triangle = 0; triangle < areas.length; triangle++) total += areas[triangle] = areaOf(rest, triangle);
  const triangles = new Uint32Array(probeCount);
  for (let i = 0, triangle = 0, passed = 0; i < probeCount; i++) {
    const share = (i + 0.5) / probeCount;
    while (triangle < areas.length - 1 && passed + areas[triangle] < share * total) passed += areas[triangle++];
    triangles[i] = triangle;
  }
  return { triangles, weights: probeWeights };
});

/** Room for a vector at each probe, or at fewer points. */
const blended = new Float64Array(3 * probeCount);
const axes = [0, 1, 2, 3, 4, 5].map(() => new Float32Array(probeCount));

/**
 * The noise of one surface. It lies on the rest pose, so it is worked out once and shared between instances. That waits
 * for its first use, since the frame in which a game applies a dissolve has enough to do.
 */
export class Grain {
  /** From the rest pose to the noise's own space. */
  readonly frequency: number;
  /** The longest side of the rest pose. */
  readonly size: number;
  private ofProbes?: Float32Array;
  private ofVertices?: Float32Array;

  constructor(
    private readonly rest: Skin,
    readonly scale: number,
    readonly pixels: Pixels | undefined,
  ) {
    const { low, high } = boundsOf(rest.positions);
    this.size = Math.max(high[0] - low[0], high[1] - low[1], high[2] - low[2], 1e-9);
    this.frequency = scale / this.size / (pixels ? blotchesPerTexture : 1);
  }

  get probes(): SurfacePoints {
    return probesOf(this.rest);
  }

  get atProbes(): Float32Array {
    return (this.ofProbes ??= this.at(this.probes));
  }

  get atVertices(): Float32Array {
    if (this.ofVertices) return this.ofVertices;
    const noise = new Float32Array(this.rest.positions.length / 3);
    for (let first = 0; first < noise.length; first += probeCount) {
      const count = Math.min(probeCount, noise.length - first);
      const pick = (vectors: Float32Array): Float64Array => (
        blended.set(vectors.subarray(3 * first, 3 * (first + count))),
        blended
      );
      noise.set(this.noise(count, pick), first);
    }
    return (this.ofVertices = noise);
  }

  /** At no more points than there are probes. */
  at(points: SurfacePoints): Float32Array {
    return this.noise(points.triangles.length, (vectors) => blendAll(vectors, this.rest.indices, points, blended));
  }

  /** `pick` takes the vectors of the vertices to those of the wanted points. */
  private noise(count: number, pick: (vectors: Float32Array) => Float64Array): Float32Array {
    const { frequency, pixels, rest } = this;
    const points = byAxis(pick(rest.positions), count, frequency, 0);
    return pixels ? textureNoiseAt(pixels, points, byAxis(pick(rest.normals), count, 1, 3)) : noiseAt(points);
  }
}

function byAxis(vectors: Float64Array, count: number, scale: number, firstAxis: number): Vectors {
  return axes.slice(firstAxis, firstAxis + 3).map((parts, axis) => {
    for (let i = 0; i < count; i++) parts[i] = vectors[3 * i + axis] * scale;
    return parts.subarray(0, count);
  });
}

const latestGrains = new WeakMap<Skin, Grain>();

export function grainOf(rest: Skin, scale: number, pixels: Pixels | undefined): Grain {
  const latest = latestGrains.get(rest);
  const grain = latest?.scale === scale && latest.pixels === pixels ? latest : new Grain(rest, scale, pixels);
  latestGrains.set(rest, grain);
  return grain;
}
