import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';
import type { Effect as Shader } from '@babylonjs/core/Materials/effect.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Pixels } from '../../assets/assets';
import { DissolveValues, textureWidth } from '../../runtime/meshes/dissolve-values';
import type { Patch } from '../../simulation/dissolve/patch';

export const cutUniforms = ['dissolvePart', 'dissolveState', 'dissolveFit'];
export const paintUniforms = ['dissolveWidths', 'dissolveEdgeColor', 'dissolveGlowColor', 'dissolveInsideColor'];
export const dissolveSamplers = ['dissolveVertices', 'dissolveImage'];

/** What one material adds to the inputs. */
export interface MaterialInputs {
  /** Where each mesh's vertices begin among its body's. */
  readonly firstVertices: ReadonlyMap<AbstractMesh, number>;
  readonly hidesBackFaces: boolean;
}

function imageOf({ width, height, texels }: Pixels, scene: Scene): RawTexture {
  const image = RawTexture.CreateRGBATexture(new Uint8Array(texels.buffer), width, height, scene, false, false);
  image.wrapU = image.wrapV = Constants.TEXTURE_WRAP_ADDRESSMODE;
  return image;
}

export class DissolveInputs extends DissolveValues {
  private readonly vertices: RawTexture;
  private readonly image?: RawTexture;

  constructor(patch: Patch, scene: Scene) {
    super(patch);
    const [nearest, float] = [Constants.TEXTURE_NEAREST_SAMPLINGMODE, Constants.TEXTURETYPE_FLOAT];
    this.vertices = RawTexture.CreateRGBATexture(
      this.texels,
      textureWidth,
      this.rows,
      scene,
      false,
      false,
      nearest,
      float,
    );
    this.image = patch.grain.pixels && imageOf(patch.grain.pixels, scene);
  }

  bindCut(shader: Shader, { firstVertices, hidesBackFaces }: MaterialInputs, mesh: AbstractMesh): void {
    // A clone that the game makes meanwhile has the material too.
    this.writeCut(shader, firstVertices.get(mesh) ?? firstVertices.get((mesh as Mesh).source!) ?? 0, hidesBackFaces);
    shader.setTexture('dissolveVertices', this.vertices);
    if (this.image) shader.setTexture('dissolveImage', this.image);
  }

  dispose(): void {
    this.vertices.dispose();
    this.image?.dispose();
  }

  protected upload(firstRow: number): void {
    const texture = this.vertices.getInternalTexture()!;
    const changed = this.texels.subarray(4 * textureWidth * firstRow);
    (texture.getEngine() as ThinEngine).updateTextureData(
      texture,
      changed,
      0,
      firstRow,
      textureWidth,
      this.rows - firstRow,
    );
  }
}
