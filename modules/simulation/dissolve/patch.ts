import type { Vector3 } from '../../fields/values';
import type { Pose } from '../../base/pose';
import { type Body, copyOf, type Skin } from './body';
import type { Dissolve } from '../../stack/mesh-dissolve';
import { bands, type Front } from './front';
import { type Grain, probeCount } from './grain';
import { type SurfacePoint, transformed } from './points';

/** One body under a mask, with all that is known of it in the pose that the mask was last fitted to. */
export class Patch {
  /** In the world. */
  readonly posed: Skin;
  /** For each vertex; see `Front`. */
  readonly reaches: Float32Array;
  /** How far swelling and pulling move each vertex, in the world. */
  readonly offsets: Float32Array;
  /** The length of the reach at each of the grain's probes. */
  readonly probeReaches = new Float32Array(probeCount);
  toWorld: Float32Array = new Float32Array(16);

  constructor(
    readonly body: Body,
    readonly grain: Grain,
    readonly dissolve: Dissolve,
  ) {
    this.posed = copyOf(body.rest);
    this.reaches = new Float32Array(body.rest.positions.length);
    this.offsets = new Float32Array(body.rest.positions.length);
  }

  pose(seconds: number, effectPose: Pose): void {
    this.toWorld = this.body.pose(this.posed, seconds, effectPose);
  }

  /** Metres in the world for each of its own. */
  get worldScale(): number {
    const m = this.toWorld;
    return Math.cbrt(Math.hypot(m[0], m[1], m[2]) * Math.hypot(m[4], m[5], m[6]) * Math.hypot(m[8], m[9], m[10]));
  }

  toWorldPoint(point: Vector3): Vector3 {
    return transformed(point, this.toWorld);
  }

  reachOfVertex(vertex: number): number {
    const { reaches } = this;
    return Math.sqrt(reaches[3 * vertex] ** 2 + reaches[3 * vertex + 1] ** 2 + reaches[3 * vertex + 2] ** 2);
  }

  reachAt({ triangle, weights }: SurfacePoint): number {
    const { reaches } = this;
    const { indices } = this.posed;
    let squares = 0;
    for (let k = 0, at = 3 * triangle; k < 3; k++) {
      const part =
        reaches[3 * indices[at] + k] * weights[0] +
        reaches[3 * indices[at + 1] + k] * weights[1] +
        reaches[3 * indices[at + 2] + k] * weights[2];
      squares += part * part;
    }
    return Math.sqrt(squares);
  }

  displace(front: Front): void {
    const { swell, glowWidth, edgeWidth, pull, pullWidth, pullPoint } = this.dissolve;
    if (swell === 0 && pull === 0) return;
    const { positions, normals } = this.posed;
    const target = this.toWorldPoint(pullPoint);
    const height = swell * this.worldScale;
    const reaches = new Float32Array(positions.length / 3);
    for (let vertex = 0; vertex < reaches.length; vertex++) reaches[vertex] = this.reachOfVertex(vertex);
    const widths = [Math.max(glowWidth, edgeWidth), pullWidth];
    const [swollen, pulled] = bands({ front, widths }, reaches, this.grain.atVertices);
    for (let vertex = 0; vertex < reaches.length; vertex++) {
      const lift = height * swollen[vertex];
      const drawn = pull * pulled[vertex] ** 2;
      for (let k = 0, at = 3 * vertex; k < 3; k++, at++) {
        this.offsets[at] = normals[at] * lift + (target[k] - positions[at]) * drawn;
      }
    }
  }
}
