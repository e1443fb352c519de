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

export const textureWidth = 3 * 2 ** rowBits;
const floatsPerVertex = 12;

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

  constructor(private patch: Patch) {
    const { positions, normals } = patch.body.rest;
    const rows = (this.rows = Math.ceil(positions.length / textureWidth));
    this.texels = new Float32Array(4 * textureWidth * rows);
    this.interleave(positions, 0);
    for (let i = 0; i < normals.length; i++) this.texels[4 * i + 3] = normals[i];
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
    if (vertices !== this.written.vertices) this.clearOffsets();
    this.written = { amount, poses: mask.poses, vertices };
    if (isRefitted) this.interleave(patch.reaches, 4);
    if (patch.isDisplaced) patch.writeOffsets(front, amount, this.texels.subarray(8), floatsPerVertex, vertices);
    this.upload();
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
      0,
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

  /** The texels have changed. */
  protected abstract upload(): void;

  private get isFitted(): boolean {
    return this.amount > 0 && this.amount < 1;
  }

  private clearOffsets(): void {
    const { texels } = this;
    for (let at = 8; at < texels.length; at += floatsPerVertex) texels[at] = texels[at + 1] = texels[at + 2] = 0;
  }

  private interleave(vectors: Float32Array, offset: number): void {
    const { texels } = this;
    for (let from = 0, to = offset; from < vectors.length; from += 3, to += floatsPerVertex) {
      texels[to] = vectors[from];
      texels[to + 1] = vectors[from + 1];
      texels[to + 2] = vectors[from + 2];
    }
  }
}
