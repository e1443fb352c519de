import { rowBits } from '../../../shaders/particle/dissolve/mesh';
import { type Front, unfitted } from '../../simulation/dissolve/front';
import type { Member } from '../../simulation/dissolve/mesh-simulation';
import type { Patch } from '../../simulation/dissolve/patch';
import { srgbToLinear } from '../../fields/color-spaces';
import { memoized } from '../../base/memoized';
import type { ExpressionValue, Rgba } from '../../fields/values';
import type { Pose } from '../../base/pose';
import { formulas, type HostMoment } from '../../fields/formula';

/** Takes a shader's uniforms. */
export interface Uniforms {
  setFloat4(name: string, x: number, y: number, z: number, w: number): unknown;
}

export const textureWidth = 2 ** rowBits;
const section = { rest: 0, reach: 1, offset: 2 } as const;

const linearOf = memoized(([red, green, blue, alpha]: Rgba) => [...[red, green, blue].map(srgbToLinear), alpha]);

function bindColor(shader: Uniforms, name: string, color: Rgba | ExpressionValue, moment: HostMoment): void {
  if ('expression' in color) {
    const parts = formulas.get(color)!.evaluate(0, 0, moment);
    return void shader.setFloat4(
      name,
      srgbToLinear(parts[0]),
      srgbToLinear(parts[1]),
      srgbToLinear(parts[2]),
      parts[3],
    );
  }
  const linear = linearOf(color);
  shader.setFloat4(name, linear[0], linear[1], linear[2], linear[3]);
}

/** For some vertices, or all. It leaves the alphas. */
function clear(texels: Float32Array, vertices: Uint32Array | undefined): void {
  for (let i = 0, count = vertices?.length ?? texels.length / 4; i < count; i++) {
    const at = 4 * (vertices ? vertices[i] : i);
    texels[at] = texels[at + 1] = texels[at + 2] = 0;
  }
}

/**
 * What the shaders know of one dissolving body. Its vertices' values go in a texture, where vertex buffers would have
 * to be added to a geometry that other instances of the model share.
 */
export abstract class DissolveValues {
  private moment!: HostMoment;
  private front: Front = unfitted;
  private amount = 0;
  /** What the texture's offsets are of. */
  private written: { amount: number; poses: number; vertices?: Uint32Array } = { amount: 0, poses: 0 };
  protected readonly texels: Float32Array;
  protected readonly rows: number;
  private readonly vertexCount: number;

  constructor(private patch: Patch) {
    const { positions, normals } = patch.body.rest;
    const rows = (this.rows = Math.ceil(positions.length / textureWidth));
    this.texels = new Float32Array(4 * textureWidth * rows);
    const count = (this.vertexCount = positions.length / 3);
    this.fill(section.rest, positions);
    for (let axis = 0; axis < 3; axis++)
      for (let i = 0; i < count; i++) this.texels[4 * (axis * count + i) + 3] = normals[3 * i + axis];
  }

  get hasImage(): boolean {
    return !!this.patch.grain.pixels;
  }

  /** Whether its textures still serve after an edit. */
  suits({ body, grain }: Patch): boolean {
    return body.rest === this.patch.body.rest && grain.pixels === this.patch.grain.pixels;
  }

  update({ mask, patch }: Member, seconds: number, effectPose: Pose): void {
    const amount = (this.amount = mask.amountAt(seconds));
    this.patch = patch;
    this.moment = mask.moment;
    // A body that is whole or gone is not posed at all, nor one whose cut is the same in any pose.
    if (!this.isFitted) return;
    const front = mask.followsPose || patch.isDisplaced ? mask.poseCut(seconds, effectPose) : mask.fit();
    const isRefitted = front !== this.front;
    const isMoved = patch.isDisplaced && (amount !== this.written.amount || mask.poses !== this.written.poses);
    if (!isRefitted && !isMoved) return;
    this.front = front;
    const vertices = patch.zone?.vertices;
    const offsets = this.texels.subarray(4 * section.offset * this.vertexCount);
    if (vertices !== this.written.vertices) clear(offsets, this.written.vertices);
    this.written = { amount, poses: mask.poses, vertices };
    if (isRefitted) this.fill(section.reach, patch.reaches);
    if (patch.isDisplaced) patch.writeOffsets(front, amount, offsets, 4, vertices);
    this.upload(Math.floor(((isRefitted ? section.reach : section.offset) * this.vertexCount) / textureWidth));
  }

  /** `firstVertex` is where the mesh's vertices begin among its body's. */
  writeCut(shader: Uniforms, firstVertex: number, hidesBackFaces: boolean): void {
    const { amount } = this;
    const { noiseStrength, shapeScale, shapeOffset, timeScale, timeOffset } = this.front;
    shader.setFloat4(
      'dissolvePart',
      firstVertex,
      this.patch.grain.frequency,
      Number(this.isFitted && this.patch.isDisplaced),
      this.vertexCount,
    );
    shader.setFloat4('dissolveState', amount, noiseStrength, Number(hidesBackFaces), 0);
    shader.setFloat4('dissolveFit', shapeScale, shapeOffset, timeScale, timeOffset);
  }

  bindPaint(shader: Uniforms): void {
    const { edgeWidth, glowWidth, edgeColor, glowColor, insideColor } = this.patch.dissolve;
    shader.setFloat4('dissolveWidths', edgeWidth, glowWidth, 0, 0);
    bindColor(shader, 'dissolveEdgeColor', edgeColor, this.moment);
    bindColor(shader, 'dissolveGlowColor', glowColor, this.moment);
    bindColor(shader, 'dissolveInsideColor', insideColor, this.moment);
  }

  abstract dispose(): void;

  /** The texels have changed, from this row on. */
  protected abstract upload(firstRow: number): void;

  private get isFitted(): boolean {
    return this.amount > 0 && this.amount < 1;
  }

  private fill(section: number, vectors: Float32Array): void {
    const { texels } = this;
    for (let from = 0, to = 4 * section * this.vertexCount; from < vectors.length; from += 3, to += 4) {
      texels[to] = vectors[from];
      texels[to + 1] = vectors[from + 1];
      texels[to + 2] = vectors[from + 2];
    }
  }
}
