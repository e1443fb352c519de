import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Effect as Shader } from '@babylonjs/core/Materials/effect.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { rowBits } from '../../../shaders/particle/dissolve/mesh';
import type { Front } from '../../simulation/dissolve/front';
import type { Member } from '../../simulation/dissolve/mesh-simulation';
import type { Patch } from '../../simulation/dissolve/patch';
import { srgbToLinear } from '../../fields/color-spaces';
import type { Pixels } from '../../assets/assets';
import type { Pose } from '../../base/pose';

export const cutUniforms = ['dissolvePart', 'dissolveState', 'dissolveFit'];
export const paintUniforms = ['dissolveWidths', 'dissolveEdgeColor', 'dissolveGlowColor', 'dissolveInsideColor'];
export const dissolveSamplers = ['dissolveVertices', 'dissolveImage'];

const textureWidth = 3 * 2 ** rowBits;
const floatsPerVertex = 12;
const unfitted = { shapeScale: 0, shapeOffset: 0, noiseStrength: 0, timeScale: 0, timeOffset: 0 };

/** What one Babylon mesh and material add to the inputs. */
export interface PartInputs {
  readonly firstVertex: number;
  readonly hidesBackFaces: boolean;
}

function imageOf({ width, height, texels }: Pixels, scene: Scene): RawTexture {
  const image = RawTexture.CreateRGBATexture(new Uint8Array(texels.buffer), width, height, scene, false, false);
  image.wrapU = image.wrapV = Constants.TEXTURE_WRAP_ADDRESSMODE;
  return image;
}

/**
 * What the shaders know of one dissolving body. Its vertices' values go in a texture, where vertex buffers would have
 * to be added to a geometry that other instances of the model share.
 */
export class DissolveInputs {
  private front: Front = { ...unfitted, amount: 0 };
  private readonly texels: Float32Array;
  private readonly vertices: RawTexture;
  private readonly image?: RawTexture;

  constructor(
    private patch: Patch,
    scene: Scene,
  ) {
    const { positions, normals } = patch.body.rest;
    const rows = Math.ceil(positions.length / textureWidth);
    this.texels = new Float32Array(4 * textureWidth * rows);
    this.interleave(positions, 0);
    normals.forEach((part, i) => (this.texels[4 * i + 3] = part));
    const [nearest, float] = [Constants.TEXTURE_NEAREST_SAMPLINGMODE, Constants.TEXTURETYPE_FLOAT];
    this.vertices = RawTexture.CreateRGBATexture(this.texels, textureWidth, rows, scene, false, false, nearest, float);
    this.image = patch.grain.pixels && imageOf(patch.grain.pixels, scene);
  }

  get hasImage(): boolean {
    return this.image !== undefined;
  }

  /** Whether its textures still serve after an edit. */
  suits({ body, grain }: Patch): boolean {
    return body.rest === this.patch.body.rest && grain.pixels === this.patch.grain.pixels;
  }

  update({ mask, patch }: Member, seconds: number, effectPose: Pose): void {
    const amount = mask.amountAt(seconds);
    // A body that is whole or gone is not posed at all.
    const front = amount > 0 && amount < 1 ? mask.fit(seconds, effectPose) : { ...unfitted, amount };
    const isNews = front !== this.front;
    this.patch = patch;
    this.front = front;
    if (!isNews || !this.isFitted) return;
    this.interleave(patch.reaches, 4);
    this.interleave(patch.offsets, 8);
    this.vertices.update(this.texels);
  }

  bindCut(shader: Shader, { firstVertex, hidesBackFaces }: PartInputs): void {
    const { amount, noiseStrength, shapeScale, shapeOffset, timeScale, timeOffset } = this.front;
    shader.setFloat4('dissolvePart', firstVertex, this.patch.grain.frequency, Number(this.isFitted), 0);
    shader.setFloat4('dissolveState', amount, noiseStrength, Number(hidesBackFaces), 0);
    shader.setFloat4('dissolveFit', shapeScale, shapeOffset, timeScale, timeOffset);
    shader.setTexture('dissolveVertices', this.vertices);
    if (this.image) shader.setTexture('dissolveImage', this.image);
  }

  bindPaint(shader: Shader): void {
    const { edgeWidth, glowWidth, edgeColor, glowColor, insideColor } = this.patch.dissolve;
    shader.setFloat4('dissolveWidths', edgeWidth, glowWidth, 0, 0);
    const colors = { dissolveEdgeColor: edgeColor, dissolveGlowColor: glowColor, dissolveInsideColor: insideColor };
    for (const [name, [red, green, blue, alpha]] of Object.entries(colors)) {
      shader.setFloat4(name, srgbToLinear(red), srgbToLinear(green), srgbToLinear(blue), alpha);
    }
  }

  dispose(): void {
    this.vertices.dispose();
    this.image?.dispose();
  }

  private get isFitted(): boolean {
    return this.front.amount > 0 && this.front.amount < 1;
  }

  private interleave(vectors: Float32Array, offset: number): void {
    for (let from = 0, to = offset; from < vectors.length; from += 3, to += floatsPerVertex) {
      for (let k = 0; k < 3; k++) this.texels[to + k] = vectors[from + k];
    }
  }
}
