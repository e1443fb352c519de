import type { Vector3 } from '../../fields/values';
import type { Pose } from '../../base/pose';
import { type Body, copyOf, type Skin } from './body';
import type { Dissolve } from '../../stack/mesh-dissolve';
import { CutZone } from './cut-zone';
import { bands, type Front, unfitted, vanishingTimes } from './front';
import { type Grain, probeCount } from './grain';
import { NearProbes } from './near-probes';
import { blendedLengths, lengthsOf, type SurfacePoints, transformed } from './points';

let someTimes = new Float32Array(0);

/** One body under a mask, with all that is known of it in the pose that the mask was last fitted to. */
export class Patch {
  /** In the world. */
  readonly posed: Skin;
  /** For each vertex; see `Front`. */
  readonly reaches: Float32Array;
  /** The length of the reach at each of the grain's probes. */
  readonly probeReaches = new Float32Array(probeCount);
  toWorld: Float32Array = new Float32Array(16);
  /** Metres in the world for each of its own. */
  worldScale = 0;
  /** There while the fit holds in any pose. */
  zone?: CutZone;
  readonly nearProbes = new NearProbes();
  private readonly probeTimes = { front: unfitted, times: new Float32Array(probeCount) };
  private readonly vertexTimes: Patch['probeTimes'];

  constructor(
    readonly body: Body,
    readonly grain: Grain,
    readonly dissolve: Dissolve,
  ) {
    this.posed = copyOf(body.rest);
    this.reaches = new Float32Array(body.rest.positions.length);
    this.vertexTimes = { front: unfitted, times: new Float32Array(this.reaches.length / 3) };
  }

  /** Whether its vertices swell or are pulled. */
  get isDisplaced(): boolean {
    return this.dissolve.swell !== 0 || this.dissolve.pull !== 0;
  }

  /** Returns whether the zone has other vertices than before. */
  moveZone(front: Front, amount: number): boolean {
    if (this.zone?.front !== front) this.zone = new CutZone(this, front);
    return this.zone.moveTo(amount);
  }

  pose(seconds: number, effectPose: Pose, isWhole: boolean): void {
    const m = (this.toWorld = this.body.pose(this.posed, seconds, effectPose, isWhole ? undefined : this.zone!.marks));
    this.worldScale = Math.cbrt(
      Math.hypot(m[0], m[1], m[2]) * Math.hypot(m[4], m[5], m[6]) * Math.hypot(m[8], m[9], m[10]),
    );
  }

  toWorldPoint(point: Vector3): Vector3 {
    return transformed(point, this.toWorld);
  }

  /** The lengths of the reaches there. */
  reachesAt(points: SurfacePoints, into: Float32Array): Float32Array {
    return blendedLengths(this.reaches, this.posed.indices, points, into);
  }

  /** When each probe vanishes. */
  timesAtProbes(front: Front): Float32Array {
    const known = this.probeTimes;
    if (known.front !== front) known.times.set(vanishingTimes(front, this.probeReaches, this.grain.atProbes)[0]);
    known.front = front;
    return known.times;
  }

  /** Writes how far swelling and pulling move some vertices, or all, in the world. Each vertex has `stride` numbers of `into`. */
  writeOffsets(front: Front, amount: number, into: Float32Array, stride: number, vertices?: Uint32Array): void {
    const { swell, glowWidth, edgeWidth, pull, pullWidth, pullPoint } = this.dissolve;
    const { positions, normals } = this.posed;
    const [x, y, z] = this.toWorldPoint(pullPoint);
    const height = swell * this.worldScale;
    let times = this.timesAtVertices(front);
    if (vertices) {
      if (someTimes.length < vertices.length) someTimes = new Float32Array(vertices.length);
      for (let i = 0; i < vertices.length; i++) someTimes[i] = times[vertices[i]];
      times = someTimes.subarray(0, vertices.length);
    }
    const [swollen, pulled] = bands({ amount, widths: [Math.max(glowWidth, edgeWidth), pullWidth] }, times);
    for (let i = 0; i < swollen.length; i++) {
      const vertex = vertices ? vertices[i] : i;
      const at = 3 * vertex;
      const to = stride * vertex;
      const lift = height * swollen[i];
      const drawn = pull * (pulled[i] * pulled[i]);
      into[to] = normals[at] * lift + (x - positions[at]) * drawn;
      into[to + 1] = normals[at + 1] * lift + (y - positions[at + 1]) * drawn;
      into[to + 2] = normals[at + 2] * lift + (z - positions[at + 2]) * drawn;
    }
  }

  timesAtVertices(front: Front): Float32Array {
    const known = this.vertexTimes;
    if (known.front !== front)
      known.times.set(vanishingTimes(front, lengthsOf(this.reaches, known.times), this.grain.atVertices)[0]);
    known.front = front;
    return known.times;
  }
}
